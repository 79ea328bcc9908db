package dev.unbunch.shell;

import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Escapes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.builtins.Less;
import org.jline.builtins.Source;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;
import org.jline.utils.InfoCmp;
import picocli.CommandLine;

/** The shell on a terminal: line editing, history, highlighting, Ctrl-C and the pager. */
public final class Prompt {
    private static final Pattern TOKEN = Pattern.compile(
            "(?i)('[^']*'?)|(?<=\\s)(--?[a-z][\\w-]*)|\\b(select|from|where|group|order|by|limit|join|using|on|having|as|and|or|not|with|distinct|desc|all|union|case|when|then|else|end|in|is|null|like)\\b");

    private final Shell shell;
    private final Console console;
    private final Terminal terminal;
    private final Map<String, CommandLine> definitions = new TreeMap<>();

    public Prompt(Shell shell, Console console, Terminal terminal) {
        this.shell = shell;
        this.console = console;
        this.terminal = terminal;
        definitions.putAll(shell.commands.definitions());
        definitions.putAll(shell.ownCommands(console));
        definitions.remove("shell");
    }

    public void run() throws IOException {
        LineReader reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new StatementParser())
                .completer(new Completion(shell, definitions))
                .highlighter(console.hasColour() ? new Colours() : new DefaultHighlighter())
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .build();
        reader.getHistory().attach(reader);
        StoredHistory history = new StoredHistory(StoredHistory.defaultFile(), terminal, reader.getHistory());
        terminal.handle(Terminal.Signal.INT, signal -> console.cancellation().request());
        console.note("'help' lists the commands; SQL ends with a semicolon.");
        while (!shell.hasLeft()) {
            Sessions.Session current = shell.sessions.currentOrNull();
            try {
                String line = reader.readLine((current == null ? "unbunch" : current.name())
                        + (shell.sessions.window().coversAll() ? "" : " [" + shell.sessions.window() + "]") + "> ");
                history.add(line);
                String text = Statements.skipComments(line);
                for (int status = 0; !text.isEmpty() && status < CommandException.USAGE && !shell.hasLeft(); ) {
                    int end = Statements.end(text) < 0 ? text.length() : Statements.end(text);
                    status = execute(text.substring(0, end));
                    text = Statements.skipComments(text.substring(Math.min(text.length(), end + 1)));
                }
            } catch (UserInterruptException e) {
                // Ctrl-C at the prompt only drops the line.
            } catch (EndOfFileException e) {
                return;
            }
        }
    }

    /** Holds a statement's output, and shows it in the pager if it is longer than the screen. */
    private int execute(String statement) throws IOException {
        console.setWidth(terminal.getWidth());
        if (Shell.isLive(statement) || terminal.getHeight() < 2) {
            return shell.execute(statement, console);
        }
        Path held = shell.sessions.temporary(".txt");
        ByteArrayOutputStream notes = new ByteArrayOutputStream();
        try {
            int status;
            try (OutputStream out = Files.newOutputStream(held)) {
                status = shell.execute(statement, console.redirected(out, notes));
            }
            console.cancellation().reset();
            if (status < CommandException.USAGE) {
                show(held);
            }
            console.err().print(notes.toString(StandardCharsets.UTF_8));
            console.err().flush();
            return status;
        } finally {
            Files.deleteIfExists(held);
        }
    }

    private void show(Path output) throws IOException {
        List<String> start;
        try (Stream<String> lines = Files.lines(output)) {
            start = lines.limit(terminal.getHeight()).toList();
        }
        if (start.size() < terminal.getHeight()) {
            start.forEach(terminal.writer()::println);
            terminal.flush();
            return;
        }
        Less pager = new Less(terminal, Path.of(""));
        pager.chopLongLines = true;
        pager.quitAtSecondEof = true;
        pager.noInit = true;
        try {
            pager.run(new Source.PathSource(output, "space for more, / to search, q to leave"));
        } catch (InterruptedException e) {
            // Ctrl-C leaves the pager.
        }
        terminal.puts(InfoCmp.Capability.carriage_return);
        terminal.puts(InfoCmp.Capability.clr_eol);
        terminal.flush();
    }

    /** Enter inside unfinished SQL starts a new line. */
    private static final class StatementParser implements Parser {
        private final DefaultParser command = new DefaultParser();
        private final DefaultParser sql =
                new DefaultParser().quoteChars(new char[0]).escapeChars(null);

        @Override
        public ParsedLine parse(String line, int cursor, ParseContext context) {
            String last = Statements.skipComments(line);
            while (Statements.end(last) >= 0) {
                last = Statements.skipComments(last.substring(Statements.end(last) + 1));
            }
            if (context == ParseContext.ACCEPT_LINE && Statements.isSql(last) && !last.endsWith("\n")) {
                throw new EOFError(-1, -1, "SQL ends with a semicolon");
            }
            return (Statements.isSql(line) ? sql : command).parse(line, cursor, context);
        }

        @Override
        public boolean isEscapeChar(char character) {
            return false;
        }
    }

    private final class Colours extends DefaultHighlighter {
        @Override
        public AttributedString highlight(LineReader reader, String buffer) {
            if (reader.getSearchTerm() != null
                    || !Escapes.visible(buffer.replace('\n', ' ')).equals(buffer.replace('\n', ' '))) {
                return super.highlight(reader, buffer);
            }
            boolean sql = Statements.isSql(buffer);
            String first = buffer.split("\\s", 2)[0];
            int at = !sql && definitions.containsKey(first) ? first.length() : 0;
            AttributedStringBuilder line =
                    new AttributedStringBuilder().styled(AttributedStyle.BOLD, buffer.substring(0, at));
            for (Matcher token = TOKEN.matcher(buffer).region(at, buffer.length()); token.find(); at = token.end()) {
                int colour = token.group(1) != null
                        ? AttributedStyle.GREEN
                        : token.group(2) != null ? AttributedStyle.YELLOW : AttributedStyle.CYAN;
                line.append(buffer, at, token.start())
                        .styled(
                                token.group(3) != null && !sql
                                        ? AttributedStyle.DEFAULT
                                        : AttributedStyle.DEFAULT.foreground(colour),
                                token.group());
            }
            return line.append(buffer, at, buffer.length()).toAttributedString();
        }
    }
}

package dev.unbunch.shell;

import dev.unbunch.summary.Summary;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.builtins.Completers;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import picocli.CommandLine;

/** Completes commands, flags, files, sessions, tables, columns and class names. */
final class Completion implements Completer {
    private static final List<String> KEYWORDS = List.of(
            "SELECT", "FROM", "WHERE", "GROUP", "ORDER", "BY", "LIMIT", "JOIN", "USING", "HAVING", "DESC", "DISTINCT");

    private final Shell shell;
    private final Map<String, CommandLine> definitions;
    private final Completer files = new Completers.FileNameCompleter();

    Completion(Shell shell, Map<String, CommandLine> definitions) {
        this.shell = shell;
        this.definitions = definitions;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        if (line.wordIndex() > 0 && Statements.isSql(line.line())) {
            completeSql(line, candidates);
            return;
        }
        CommandLine command =
                line.wordIndex() == 0 ? null : definitions.get(line.words().get(0));
        if (command == null) {
            add(candidates, Stream.concat(definitions.keySet().stream(), Stream.of("help", "exit", "SELECT")));
            return;
        } else if (!command.getSubcommands().isEmpty() && line.wordIndex() == 1) {
            add(candidates, command.getSubcommands().keySet().stream());
            return;
        }
        CommandLine.Model.CommandSpec spec = command.getSubcommands()
                .getOrDefault(line.words().get(1), command)
                .getCommandSpec();
        String previous = line.words().get(line.wordIndex() - 1);
        CommandLine.Model.OptionSpec option = previous.startsWith("-") ? spec.findOption(previous) : null;
        boolean value = option != null && option.arity().min() > 0;
        if (line.word().startsWith("-")) {
            add(
                    candidates,
                    spec.options().stream()
                            .flatMap(flag -> Stream.of(flag.names()))
                            .filter(name -> name.matches("--[a-z-]+")));
            return;
        }
        List<String> labels = option != null && value
                ? List.of(option.paramLabel())
                : spec.positionalParameters().stream()
                        .map(CommandLine.Model.ArgSpec::paramLabel)
                        .toList();
        for (String label : labels) {
            if (label.matches("FILE.*|DIR|A|B")) {
                files.complete(reader, line, candidates);
            }
            add(
                    candidates,
                    label.matches("[a-z]+(\\|[a-z]+)+")
                            ? Stream.of(label.split("\\|", -1))
                            : label.equals("TABLE")
                                    ? Tables.ALL.stream().map(Table::name)
                                    : label.matches("ACTOR|NAME\\|GUID") ? classNames() : Stream.empty());
        }
        if (!value && !List.of("open", "describe").contains(spec.name())) {
            add(candidates, shell.sessions.all().stream().map(Sessions.Session::name));
        }
    }

    /** A word may hold more than the name being typed, as in {@code sum(a.bi}. What comes before the name is kept. */
    private void completeSql(ParsedLine line, List<Candidate> candidates) {
        String word = line.word().substring(0, line.wordCursor());
        String lead = word.replaceFirst("\\w*$", "");
        String text = line.line().toLowerCase(Locale.ROOT);
        String before = text.substring(0, line.cursor()).replaceFirst("[\\w.]*$", "");
        List<Table<?>> named = Tables.ALL.stream()
                .filter(table -> Pattern.compile("\\b" + table.name() + "\\b")
                        .matcher(text)
                        .find())
                .toList();
        Stream<String> names;
        if (before.chars().filter(character -> character == '\'').count() % 2 == 1) {
            names = classNames();
        } else if (before.matches("(?s).*\\b(from|join)\\s+")) {
            names = Stream.concat(
                    Tables.ALL.stream().map(Table::name),
                    lead.isEmpty()
                            ? shell.sessions.all().stream().map(session -> session.name() + ".")
                            : Stream.empty());
        } else {
            names = Stream.concat(
                    (named.isEmpty() ? Tables.ALL : named).stream().flatMap(table -> table.columnNames().stream()),
                    word.isEmpty() ? Stream.empty() : KEYWORDS.stream());
        }
        names.distinct()
                .forEach(name -> candidates.add(new Candidate(
                        lead + name, name, null, null, null, null, lead.isEmpty() && !name.endsWith("."))));
    }

    /** A name that could hold an escape sequence is not offered. */
    private Stream<String> classNames() {
        Sessions.Session session = shell.sessions.currentOrNull();
        return session == null
                ? Stream.empty()
                : session.summary().actors().stream()
                        .map(Summary.ActorGroup::name)
                        .filter(name -> name.matches("\\w+"));
    }

    private static void add(List<Candidate> candidates, Stream<String> words) {
        words.forEach(word -> candidates.add(new Candidate(word)));
    }
}

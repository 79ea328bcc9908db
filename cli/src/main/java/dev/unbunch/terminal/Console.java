package dev.unbunch.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unbunch.source.ReadFiles;
import dev.unbunch.task.Cancellation;
import dev.unbunch.task.Frontend;
import dev.unbunch.task.Progress;
import dev.unbunch.text.Escapes;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Where a command's results, warnings and progress go. */
public final class Console implements Frontend {
    /** The reader of standard output has gone, as {@code head} does. That ends a command quietly. */
    public static final class OutputClosedException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        OutputClosedException(IOException cause) {
            super(cause);
        }
    }

    /** The colours of a line. */
    public enum Colour {
        RED("31"),
        GREEN("32"),
        YELLOW("33"),
        BOLD("1");

        private final String code;

        Colour(String code) {
            this.code = code;
        }
    }

    private final InputStream in;
    private final OutputStream rawOut;
    private final OutputStream rawErr;
    private Cancellation cancellation = new Cancellation();
    private @Nullable Console screen;
    private int width;
    private ReadFiles readFiles = ReadFiles.NONE;
    private int threads = Runtime.getRuntime().availableProcessors();
    private final Writer out;
    private final PrintWriter err;
    private final boolean outIsTerminal;
    private final boolean errIsTerminal;
    private boolean inIsTerminal;
    private @Nullable Terminal terminal;
    private int statusLines;
    private volatile boolean abandoned;

    public Console(InputStream in, OutputStream out, OutputStream err, boolean outIsTerminal, boolean errIsTerminal) {
        this.in = in;
        rawOut = out;
        rawErr = err;
        this.out = new BufferedWriter(new OutputStreamWriter(new Results(out), UTF_8), 1 << 16);
        this.err = new PrintWriter(new OutputStreamWriter(err, UTF_8), true);
        this.outIsTerminal = outIsTerminal;
        this.errIsTerminal = errIsTerminal;
    }

    /** The process's own streams. */
    public static Console system() {
        StandardStreams streams = StandardStreams.open();
        Console console = new Console(
                new FileInputStream(FileDescriptor.in),
                streams.out(),
                streams.err(),
                streams.outIsTerminal(),
                streams.errIsTerminal() && !"dumb".equals(System.getenv("TERM")));
        console.inIsTerminal = streams.inIsTerminal();
        return console;
    }

    /** The terminal, opened on first use, if a person both types at it and reads from it. */
    public @Nullable Terminal terminal() throws IOException {
        if (terminal == null && inIsTerminal && outIsTerminal) {
            StandardStreams.cacheJLine();
            terminal = TerminalBuilder.builder()
                    .system(true)
                    .dumb(true)
                    // JLine would try JNA as well, which unpacks a library that Windows cannot remove.
                    .jna(false)
                    .nativeSignals(false)
                    .encoding(UTF_8)
                    .build();
        }
        return terminal;
    }

    /** The same streams with no colour or progress, as a script wants them. */
    public Console plain() {
        Console plain = new Console(in, rawOut, rawErr, false, false);
        plain.threads = threads;
        plain.readFiles = readFiles;
        return plain;
    }

    /** A console whose text is held for this one's terminal. ProgressBar still shows at once. */
    public Console redirected(OutputStream results, OutputStream notes) {
        Console held = new Console(in, results, notes, outIsTerminal, errIsTerminal);
        held.cancellation = cancellation;
        held.width = width;
        held.threads = threads;
        held.readFiles = readFiles;
        held.screen = this;
        return held;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    /** The columns that tables must fit, or 0 for no limit. */
    public int width() {
        return width;
    }

    public void setWidth(int columns) {
        width = columns;
    }

    @Override
    public int threads() {
        return threads;
    }

    public void setThreads(int count) {
        threads = count;
    }

    /** What the running command reads, and the shell around it. */
    public ReadFiles readFiles() {
        return readFiles;
    }

    public void setReadFiles(ReadFiles files) {
        readFiles = files;
    }

    public boolean hasColour() {
        return outIsTerminal && System.getenv("NO_COLOR") == null && !"dumb".equals(System.getenv("TERM"));
    }

    @Override
    public Progress progress(String label, long totalBytes) {
        return new ProgressBar(this, label, totalBytes, System::nanoTime);
    }

    @Override
    public InputStream standardInput() {
        return in;
    }

    public Writer out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    public boolean outIsTerminal() {
        return outIsTerminal;
    }

    /** Prints a line of results, with control characters escaped. */
    public void println(String line) {
        print(Escapes.visible(line));
    }

    /** Prints a line of results in bold, where that can be seen and is wanted. */
    public void heading(String line) {
        println(line, Colour.BOLD);
    }

    public void println(String line, @Nullable Colour colour) {
        print(
                colour != null && hasColour()
                        ? "\033[" + colour.code + "m" + Escapes.visible(line) + "\033[0m"
                        : Escapes.visible(line));
    }

    /** Prints a table, with its first line as a heading. */
    public void table(TextTable table) {
        table(table, row -> null);
    }

    /** The same, with a colour for each row by its index. */
    public void table(TextTable table, IntFunction<@Nullable Colour> colours) {
        List<String> lines = table.takeLines(width);
        for (int i = 0; i < lines.size(); i++) {
            println(lines.get(i), i == 0 ? Colour.BOLD : colours.apply(i - 1));
        }
    }

    /** Prints a table whose last column is prose, which is wrapped rather than cut. */
    public void wrapped(TextTable table) {
        table(table.wrapLast(width));
    }

    private void print(String line) {
        try {
            out.append(line).append('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives up on a reader of standard output that has stopped reading, so that the command can end. */
    public void abandonOutput() {
        abandoned = true;
    }

    public void flush() {
        if (abandoned) {
            return;
        }
        try {
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Prints prose, over as many lines as the width needs. */
    public void paragraph(String indent, String text) {
        TextTable.wrap(text, width == 0 ? Integer.MAX_VALUE : width - indent.length())
                .forEach(line -> println(indent + line));
    }

    /** Says what was written. A file that is a pipe or a device may be standard output itself, so then it goes to standard error. */
    public void announce(Path file, String line) {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            println(line);
        } else {
            note(line);
        }
    }

    @Override
    public synchronized void warn(String warning) {
        flush();
        note("warning: " + warning);
    }

    /** Prints a line on standard error. */
    public void note(String line) {
        clearStatus();
        err.println(Escapes.visible(line));
    }

    public boolean errIsTerminal() {
        return errIsTerminal;
    }

    /** Shows lines on a terminal until the next ones, or anything else, replace them. */
    public synchronized void status(String... lines) {
        if (screen != null) {
            screen.status(lines);
        } else if (errIsTerminal) {
            // Wrapping is off while they are drawn, since a wrapped line would throw off the count of lines to erase.
            err.print(eraseStatus() + "\033[?7l"
                    + Stream.of(lines).map(Escapes::visible).collect(Collectors.joining("\n")) + "\033[?7h");
            err.flush();
            statusLines = lines.length;
        }
    }

    public synchronized void clearStatus() {
        if (screen != null) {
            screen.clearStatus();
        } else if (statusLines > 0) {
            err.print(eraseStatus());
            err.flush();
            statusLines = 0;
        }
    }

    private String eraseStatus() {
        return (statusLines > 1 ? "\033[" + (statusLines - 1) + "A" : "") + "\r\033[J";
    }

    /** Turns a failed write into an exception that no reader of input takes for its own. */
    private final class Results extends FilterOutputStream {
        Results(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            cancellation.check();
            if (outIsTerminal) {
                clearStatus();
            }
            try {
                out.write(bytes, offset, length);
            } catch (IOException e) {
                if (String.valueOf(e.getMessage()).contains("pipe") || isPipe()) {
                    throw new OutputClosedException(e);
                }
                throw CommandException.failure("standard output", e);
            }
        }

        /** The system's message may be in any language, so the kind of file is asked as well. */
        private static boolean isPipe() {
            try {
                return ((Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & 0xF000) == 0x1000;
            } catch (IOException | UnsupportedOperationException e) {
                return false;
            }
        }
    }

    /** One with no input, whose output goes nowhere. */
    public static Console silent() {
        return new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                false,
                false);
    }
}

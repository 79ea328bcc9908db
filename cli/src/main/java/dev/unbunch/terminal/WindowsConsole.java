package dev.unbunch.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.Arrays;
import org.jline.nativ.Kernel32;
import org.jline.utils.WriterOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Standard output or error on a Windows console, through JLine's bindings. Bytes would be shown in the console's code page, so
 * it is given characters. A whole JLine terminal would take longer to open, and would swallow what is typed meanwhile.
 */
final class WindowsConsole extends Writer {
    private static final int PROCESSED_OUTPUT = 1;
    private static final int ESCAPE_SEQUENCES = 4;

    private final long handle;
    private final boolean takesEscapes;

    private WindowsConsole(long handle, int mode) {
        this.handle = handle;
        takesEscapes = Kernel32.SetConsoleMode(handle, mode | PROCESSED_OUTPUT | ESCAPE_SEQUENCES) != 0;
    }

    /** Null if the stream goes to a file or a pipe. */
    static @Nullable WindowsConsole of(int standardHandle) {
        long handle = Kernel32.GetStdHandle(standardHandle);
        int[] mode = new int[1];
        return Kernel32.GetConsoleMode(handle, mode) == 0 ? null : new WindowsConsole(handle, mode[0]);
    }

    static boolean hasKeyboard() {
        return Kernel32.GetConsoleMode(Kernel32.GetStdHandle(Kernel32.STD_INPUT_HANDLE), new int[1]) != 0;
    }

    /** False before Windows 10, and in its legacy console. */
    boolean takesEscapes() {
        return takesEscapes;
    }

    OutputStream asUtf8() {
        return new WriterOutputStream(this, UTF_8);
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        int[] written = new int[1];
        for (int at = offset; at < offset + length; at += written[0]) {
            char[] rest = Arrays.copyOfRange(text, at, offset + length);
            if (Kernel32.WriteConsoleW(handle, rest, rest.length, written, 0) == 0 || written[0] == 0) {
                throw new IOException(Kernel32.getLastErrorMessage());
            }
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}

package dev.unbunch.terminal;

import dev.unbunch.files.LibraryCache;
import dev.unbunch.platform.Platform;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.Objects;
import org.jline.nativ.Kernel32;
import org.jline.nativ.OSInfo;

/** The process's own streams, which take UTF-8, and which of them are terminals. */
record StandardStreams(
        OutputStream out, OutputStream err, boolean inIsTerminal, boolean outIsTerminal, boolean errIsTerminal) {
    private static final String JLINE_FOLDER = "library.jline.path";

    /** Java cannot ask whether one stream is a terminal. On Unix the launcher says, and on Windows JLine does. */
    static StandardStreams open() {
        if (Platform.CURRENT == Platform.WINDOWS) {
            try {
                return onWindows();
            } catch (LinkageError e) {
                // Without JLine's native library there is still plain text.
                return of("");
            }
        }
        return of(
                Objects.requireNonNullElseGet(System.getProperty("unbunch.terminals"), () -> hasConsole() ? "01" : ""));
    }

    private static StandardStreams of(String terminals) {
        return new StandardStreams(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                terminals.contains("0"),
                terminals.contains("1"),
                terminals.contains("2"));
    }

    private static StandardStreams onWindows() {
        cacheJLine();
        WindowsConsole out = WindowsConsole.of(Kernel32.STD_OUTPUT_HANDLE);
        WindowsConsole err = WindowsConsole.of(Kernel32.STD_ERROR_HANDLE);
        return new StandardStreams(
                out == null ? new FileOutputStream(FileDescriptor.out) : out.asUtf8(),
                err == null ? new FileOutputStream(FileDescriptor.err) : err.asUtf8(),
                WindowsConsole.hasKeyboard(),
                out != null && out.takesEscapes(),
                err != null && err.takesEscapes());
    }

    /** Points JLine to the cached copy of its native library. It must come before JLine's first use. */
    static void cacheJLine() {
        if (System.getProperty(JLINE_FOLDER) == null) {
            String name = Platform.CURRENT.jniFile("jlinenative");
            String resource = "/org/jline/nativ/" + OSInfo.getNativeLibFolderPathForCurrentOS() + "/" + name;
            LibraryCache.copyOf(OSInfo.class, resource, name)
                    .ifPresent(file -> System.setProperty(JLINE_FOLDER, String.valueOf(file.getParent())));
        }
    }

    /** Where no launcher says. Java 22 to 24 have a console even without a terminal, and a method that tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasConsole() {
        java.io.Console console = System.console();
        try {
            return console != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) java.io.Console.class
                                    .getMethod("isTerminal")
                                    .invoke(console));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}

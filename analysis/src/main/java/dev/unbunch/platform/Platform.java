package dev.unbunch.platform;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** An operating system, and the way its users name things. Commands for Windows are written for cmd. */
public enum Platform {
    /** Also any other Unix. */
    LINUX,
    MACOS,
    WINDOWS;

    public static final Platform CURRENT = named(System.getProperty("os.name", ""));

    /** The processor, as Java names it. */
    public static final String ARCHITECTURE = System.getProperty("os.arch", "");

    static Platform named(String osName) {
        return osName.startsWith("Windows") ? WINDOWS : osName.startsWith("Mac") ? MACOS : LINUX;
    }

    /** A command as a user would type it. */
    public String commandLine(List<String> words) {
        return words.stream().map(this::quote).collect(Collectors.joining(" "));
    }

    private String quote(String word) {
        if (this == WINDOWS) {
            return WindowsCommandLine.quote(word);
        }
        return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** The arguments of this process. The Windows launcher passes none to Java, and puts them in a variable instead. */
    public String[] arguments(String[] given) {
        String line = this == WINDOWS && given.length == 0 ? System.getenv("UNBUNCH_ARGUMENTS") : null;
        return line == null ? given : WindowsCommandLine.arguments(line).toArray(String[]::new);
    }

    /** What to type so that the launcher passes an option to Java. */
    public String javaOption(String option) {
        return (this == WINDOWS ? "set " : "") + "UNBUNCH_OPTS=" + option;
    }

    public String pager() {
        return this == WINDOWS ? "more" : "less";
    }

    /** The variable that names the folder for temporary files. */
    public String temporaryVariable() {
        return this == WINDOWS ? "TMP" : "TMPDIR";
    }

    /** How to get the library that captures on an interface. */
    public String captureLibraryAdvice() {
        return this == WINDOWS
                ? "Npcap is not installed; install it (it comes with Wireshark)"
                : "libpcap is not installed; install it (apt-get install libpcap0.8)";
    }

    /** How to get the right to capture on an interface. */
    public String capturePrivilegeAdvice() {
        return this == WINDOWS ? "run as administrator" : "run as root or with CAP_NET_RAW";
    }

    /** How often the system counts a loopback packet that passes the tap. Linux counts it on the way out and on the way in. */
    public int loopbackCopies() {
        return this == LINUX ? 2 : 1;
    }

    /** Whether the name alone makes it a device or a pipe. Windows has these in no folder, and cannot be asked about them. */
    public boolean namesDevice(Path file) {
        String name = file.toString();
        return this == WINDOWS
                && (name.startsWith("\\\\.\\") || name.toUpperCase(Locale.ROOT).matches("(?s)(.*[\\\\/])?NUL"));
    }

    /** Why a name cannot be a file's, in one line. */
    public String explain(InvalidPathException failure) {
        return failure.getInput() + ": this file name cannot be used; "
                + (this == WINDOWS
                        ? failure.getInput().matches("(?s).*[*?].*")
                                ? "no file matches it, or it is in quotes"
                                : "Windows allows none of < > : \" | in a name, and no space at its end"
                        : "if it is not ASCII, set a UTF-8 locale");
    }

    /** Where DuckDB's jar keeps its native library for this system. */
    public String duckDbResource(String architecture) {
        return "/libduckdb_java.so_" + name().toLowerCase(Locale.ROOT) + "_"
                + architecture.replace("aarch64", "arm64").replace("x86_64", "amd64");
    }

    /** Where zstd's jar keeps its native library for this system. */
    public String zstdResource(String architecture, String version) {
        String file = "/" + architecture + "/libzstd-jni-" + version;
        return switch (this) {
            case LINUX -> "/linux" + file + ".so";
            case MACOS -> "/darwin" + file + ".dylib";
            case WINDOWS -> "/win" + file + ".dll";
        };
    }

    /** The name that JNA and JLine give their native libraries. */
    public String jniFile(String library) {
        return switch (this) {
            case LINUX -> "lib" + library + ".so";
            case MACOS -> "lib" + library + ".jnilib";
            case WINDOWS -> library + ".dll";
        };
    }
}

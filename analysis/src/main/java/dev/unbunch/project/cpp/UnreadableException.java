package dev.unbunch.project.cpp;

/** Text that cannot be read any further. It never leaves this package. */
final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int line;
    private final String reason;

    UnreadableException(int line, String reason) {
        super(reason, null, false, false);
        this.line = line;
        this.reason = reason;
    }

    CppProblem problemIn(String file) {
        return new CppProblem(new Place(file, line), CppProblem.Kind.FILE, reason);
    }
}

package dev.unbunch.project.asset;

/** Abandons a package. It never leaves {@link PackageReader}. */
final class SkipException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient SkippedPackage reason;

    SkipException(SkippedPackage reason) {
        super(reason.describe(), null, false, false);
        this.reason = reason;
    }

    static SkipException damaged(long offset, String problem) {
        return new SkipException(new SkippedPackage.Damaged(offset, problem));
    }

    static SkipException overLimit(String what, long limit) {
        return new SkipException(new SkippedPackage.OverLimit(what, limit));
    }

    SkippedPackage reason() {
        return reason;
    }
}

package dev.unbunch.task;

/** Unwinds work that was cancelled. */
public final class CancelledException extends AnalysisException {
    private static final long serialVersionUID = 1L;

    public CancelledException() {
        super("cancelled", null);
    }
}

package dev.unbunch.task;

import java.io.InputStream;

/** What an analysis needs from the program that runs it. It may be called from several threads. */
public interface Frontend {
    /** Something was skipped or cannot be vouched for, and the work goes on. */
    void warn(String warning);

    /** How many threads may decode, the calling one included. */
    int threads();

    /** The reading of a session starts. {@code totalBytes} is 0 if its size is not known. */
    default Progress progress(String label, long totalBytes) {
        return bytes -> {};
    }

    /** What the file name {@code -} stands for. */
    default InputStream standardInput() {
        return System.in;
    }
}

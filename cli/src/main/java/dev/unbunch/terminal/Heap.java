package dev.unbunch.terminal;

/** How the process shares out its heap. The libraries never ask the JVM, since they may be guests in another program. */
public final class Heap {
    private Heap() {}

    /** What open connections may keep. The rest is for tables, results and the garbage collector. */
    public static long decodingBudget() {
        return Runtime.getRuntime().maxMemory() / 4;
    }

    /** What the frames that wait for live decoding may take. */
    public static long backlogBudget() {
        return Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 4);
    }
}

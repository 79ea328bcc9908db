package dev.unbunch.live;

import com.sun.jna.Function;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Keeps live decoding from taking the processor from the capture, or from the game that is captured. */
final class Background {
    /** On a busy core this leaves a thread about a tenth of the time. */
    private static final int NICENESS = 10;

    private static final int PRIO_PROCESS = 0;

    /** Only Linux has this folder, and only there does each thread have a niceness of its own. */
    private static final Path THIS_THREAD = Path.of("/proc/thread-self");

    private Background() {}

    /** Lowers the priority of the calling thread, and of Java's optimising compiler, which then works mostly for it. */
    @SuppressWarnings("ThreadPriorityCheck") // Nothing depends on it but speed.
    static void enter() {
        // On Linux, Java ignores this.
        Thread.currentThread().setPriority(Thread.MIN_PRIORITY);
        try {
            Path self = THIS_THREAD.toRealPath();
            Function setPriority = Function.getFunction("c", "setpriority");
            try (Stream<Path> threads = Files.list(self.resolve(".."))) {
                for (Path thread : threads.toList()) {
                    if (Files.isSameFile(thread, self)
                            || Files.readString(thread.resolve("comm")).startsWith("C2 Compiler")) {
                        int id = Integer.parseInt(String.valueOf(thread.getFileName()));
                        setPriority.invokeInt(new Object[] {PRIO_PROCESS, id, NICENESS});
                    }
                }
            }
        } catch (IOException | LinkageError e) {
            // The capture is as right without it.
        }
    }
}

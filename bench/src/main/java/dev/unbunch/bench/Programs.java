package dev.unbunch.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Starts and times the programs that are compared. */
final class Programs {
    static final Path ROOT = Path.of(System.getProperty("unbunch.root", "."));
    static final Path JAVA = Path.of(System.getProperty("java.home", ""), "bin", "java");

    private Programs() {}

    static ProcessBuilder of(Object... words) {
        return new ProcessBuilder(Stream.of(words).map(String::valueOf).toList())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    /** Through the launcher, as a user runs it. */
    static ProcessBuilder unbunch(Object... arguments) {
        return of(Stream.concat(Stream.of(ROOT.resolve("unbunch")), Stream.of(arguments))
                .toArray());
    }

    static ProcessBuilder unbunchInHeap(int heapMebibytes, Object... arguments) {
        ProcessBuilder program = unbunch(arguments);
        program.environment().put("UNBUNCH_OPTS", "-Xmx" + heapMebibytes + "m");
        return program;
    }

    static double seconds(ProcessBuilder program) throws IOException, InterruptedException {
        long start = System.nanoTime();
        int status = program.start().waitFor();
        if (status != 0) {
            throw new IOException(String.join(" ", program.command()) + " ended with status " + status);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    /** Runs the two in turn, so that a busy spell of the machine slows both, and gives the median of each. */
    static Measure inTurn(int rounds, ProcessBuilder ours, ProcessBuilder peer)
            throws IOException, InterruptedException {
        double[] own = new double[rounds];
        double[] other = new double[rounds];
        for (int i = 0; i < rounds; i++) {
            other[i] = seconds(peer);
            own[i] = seconds(ours);
        }
        return new Measure(median(own), median(other));
    }

    static double median(double... values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}

package dev.unbunch.bench;

import dev.unbunch.files.ScratchFolder;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.nio.file.Path;

/** Times {@code schema import} on a project, as a user runs it. The exit status is 1 if it misses its target. */
public final class ImportTime {
    private static final int HEAP_MEBIBYTES = 512;
    private static final int ROUNDS = 5;

    /** For a project of Lyra's size, which is about 8,600 packages. */
    private static final int TARGET_SECONDS = 10;

    private ImportTime() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length != 1) {
            System.err.println("usage: bench/run --import PROJECT");
            System.exit(2);
        }
        double[] seconds = new double[ROUNDS];
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            Path schema = scratch.path().resolve("game.json");
            ProcessBuilder program =
                    Programs.unbunchInHeap(HEAP_MEBIBYTES, "schema", "import", args[0], "-o", schema, "--force");
            // The first run fills the file cache, and shows what is imported.
            Programs.seconds(program.inheritIO());
            program.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(ProcessBuilder.Redirect.DISCARD);
            for (int i = 0; i < ROUNDS; i++) {
                seconds[i] = Programs.seconds(program);
            }
        }
        double median = Programs.median(seconds);
        System.out.println("The median of " + ROUNDS + " imports in a heap of " + HEAP_MEBIBYTES + " MiB is "
                + Units.fixed(median, 1) + " s; the target is " + TARGET_SECONDS + " s.");
        System.exit(median < TARGET_SECONDS ? 0 : 1);
    }
}

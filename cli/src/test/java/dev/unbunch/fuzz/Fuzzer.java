package dev.unbunch.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The entry points of the {@code fuzz} profile. The property {@code fuzz.target} names the {@link Target}. */
public final class Fuzzer {
    private static final Target TARGET =
            Target.valueOf(System.getProperty("fuzz.target").toUpperCase(Locale.ROOT));

    private Fuzzer() {}

    /** Writes the seeds into a folder. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        List<byte[]> seeds = Seeds.of(TARGET);
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(folder.resolve("seed-" + i), seeds.get(i));
        }
    }

    /** Jazzer calls this by its name. */
    public static void fuzzerTestOneInput(byte[] input) {
        TARGET.accepts(input);
    }
}

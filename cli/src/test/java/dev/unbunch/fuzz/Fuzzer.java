package dev.unbunch.fuzz;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The entry points of the {@code fuzz} profile. The property {@code fuzz.target} names the {@link Target}. */
public final class Fuzzer {
    private static final Target TARGET =
            Target.valueOf(System.getProperty("fuzz.target").toUpperCase(Locale.ROOT));

    private Fuzzer() {}

    /** Writes the seeds into a folder, and beside it the arguments with which {@code java} starts Jazzer. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        List<byte[]> seeds = Seeds.of(TARGET);
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(folder.resolve("seed-" + i), seeds.get(i));
        }
        Files.write(
                Path.of(folder + ".args"),
                List.of(
                        "\"-Dfuzz.seeds=" + folder.toString().replace('\\', '/') + '"',
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Fuzzer.class.getName(),
                        "--instrumentation_includes=dev.unbunch.**",
                        // The lengths of their loops would count as coverage that leads nowhere.
                        "--instrumentation_excludes=dev.unbunch.recorded.ExportChecksum" + File.pathSeparator
                                + "dev.unbunch.recorded.TypeIndex",
                        "--custom_hook_includes=dev.unbunch.**",
                        "--trace=none",
                        "-max_len=" + TARGET.maxBytes(),
                        "-entropic_scale_per_exec_time=1",
                        // Each run searches the list of rare features, which by default grows to thousands.
                        "-entropic_feature_frequency_threshold=2",
                        "-timeout=10",
                        "-print_final_stats=1"));
    }

    /** Jazzer calls this first. Instrumenting the classes takes seconds, which would count against the first input. */
    public static void fuzzerInitialize() throws IOException {
        try (DirectoryStream<Path> seeds =
                Files.newDirectoryStream(Path.of(System.getProperty("fuzz.seeds")), "seed-*")) {
            for (Path seed : seeds) {
                TARGET.accepts(Files.readAllBytes(seed));
            }
        }
    }

    /** Jazzer calls this by its name. */
    public static void fuzzerTestOneInput(byte[] input) {
        TARGET.accepts(input);
    }
}

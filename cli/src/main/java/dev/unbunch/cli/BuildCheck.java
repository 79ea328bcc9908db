package dev.unbunch.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Tells a checkout's {@code unbunch.cmd} whether to build, since cmd cannot compare the times of files. */
final class BuildCheck {
    private static final List<String> MODULES = List.of("decoder", "replay-driver", "analysis", "cli");

    private BuildCheck() {}

    /** Run in the checkout's root. The status is 0 if the build is up to date. */
    public static void main(String[] args) throws IOException {
        System.exit(isStale(Path.of(".")) ? 1 : 0);
    }

    /** Maven leaves a jar alone when its content would not change, so the launcher keeps a stamp of its own. */
    static boolean isStale(Path root) throws IOException {
        long built = Math.max(
                changed(root.resolve("cli/target/unbunch.jar")), changed(root.resolve("cli/target/launcher.stamp")));
        for (String module : MODULES) {
            // Folders count too, so that a deleted source is noticed.
            try (Stream<Path> sources = Files.walk(root.resolve(module).resolve("src/main"))) {
                if (changed(root.resolve(module).resolve("pom.xml")) > built
                        || sources.anyMatch(source -> changed(source) > built)) {
                    return true;
                }
            }
        }
        return changed(root.resolve("pom.xml")) > built;
    }

    /** 0 for a file that is not there. */
    private static long changed(Path file) {
        return file.toFile().lastModified();
    }
}

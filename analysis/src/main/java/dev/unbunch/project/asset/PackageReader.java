package dev.unbunch.project.asset;

import java.io.IOException;
import java.nio.file.Path;

/** Reads one uncooked package. It keeps no state, so any number of threads may call it. */
public final class PackageReader {
    private PackageReader() {}

    /**
     * Reads only the parts of the file that are needed.
     *
     * @param packageName the name that the file's place gives it, such as {@code /Game/Maps/L_Arena}
     *     for {@code Content/Maps/L_Arena.umap}. Older packages do not hold their own name.
     * @throws IOException if the file cannot be opened or read. Bad content is a {@link
     *     SkippedPackage} instead.
     */
    public static PackageResult read(Path file, String packageName) throws IOException {
        throw new IOException(file + ": packages cannot be read yet");
    }
}

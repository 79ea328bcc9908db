package dev.unbunch.files;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a file's old content until the new is known to be worth having. Where there is none, it is written directly. Unlike a
 * {@link ScratchFolder} it outlasts Ctrl-C, which is how a live command comes to its good end.
 */
public final class Replacement implements Closeable {
    private final Path target;
    private final @Nullable OwnedFolder staging;

    public Replacement(Path file) throws IOException {
        boolean keeps = hasContent(file);
        target = keeps ? file.toRealPath() : file;
        staging = keeps ? OwnedFolder.hiddenIn(requireNonNull(target.getParent())) : null;
    }

    /** The file behind a descriptor does not count: another process holds it open, and would not see a new one. */
    static boolean hasContent(Path file) throws IOException {
        return Files.isRegularFile(file)
                && Files.size(file) > 0
                && !file.toString().matches("/dev/std(out|err)|/(dev|proc/[^/]+)/fd/.*");
    }

    /** Where to write. */
    public Path path() {
        return staging == null ? target : staging.content().resolve("file");
    }

    /** Whether there is an old file, which stays unless {@link #commit} is called. */
    public boolean keepsOld() {
        return staging != null;
    }

    public void commit() throws IOException {
        if (staging != null) {
            Files.move(path(), target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        if (staging != null) {
            staging.remove();
        }
    }
}

package dev.unbunch.source;

import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.InvalidRequestException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a command reads, none of which it may replace. A folder stands for those of its files that are read. */
public final class ReadFiles {
    public static final ReadFiles NONE = new ReadFiles(List.of());

    /** What a path is, if it is a folder. */
    public enum Kind {
        /** Captures, or an export. */
        SESSION,
        /** The same with subfolders. */
        EACH,
        PROJECT
    }

    private record Named(Path path, Kind kind) {}

    private final List<Named> named;

    private ReadFiles(List<Named> named) {
        this.named = named;
    }

    public ReadFiles and(List<Path> paths, Kind kind) {
        return new ReadFiles(Stream.concat(named.stream(), paths.stream().map(path -> new Named(path, kind)))
                .toList());
    }

    /** Fails if the output is one of the files, under whatever name. */
    public void protectFrom(Path output) {
        if (!Files.isRegularFile(output)) {
            return;
        }
        try {
            for (Named input : named) {
                for (Path file : filesOf(input)) {
                    if (Files.exists(file) && Files.isSameFile(file, output)) {
                        throw new InvalidRequestException(output + " is also the input"
                                + (file.equals(output) ? "" : " " + file) + "; choose another name");
                    }
                }
            }
        } catch (IOException e) {
            throw new DataAccessException(output, e);
        }
    }

    /** Fails if one of the files is in those folders of an export. The export itself may be an input: it is read first. */
    public void protectFromExport(Path export, List<Path> replaced) throws IOException {
        List<Path> folders = new ArrayList<>();
        for (Path folder : replaced) {
            if (Files.exists(folder)) {
                folders.add(folder.toRealPath());
            }
        }
        for (Named input : folders.isEmpty() ? List.<Named>of() : named) {
            boolean itself = Files.isDirectory(input.path)
                    && Files.isSameFile(input.path, export)
                    && input.kind != Kind.PROJECT
                    && Dataset.find(export).isPresent();
            for (Path file : itself ? List.<Path>of() : filesOf(input)) {
                if (Files.isRegularFile(file) && folders.stream().anyMatch(file.toRealPath()::startsWith)) {
                    throw new InvalidRequestException(file + " is an input, and lies among the tables of " + export
                            + "; move it, or choose another folder");
                }
            }
        }
    }

    private static List<Path> filesOf(Named input) throws IOException {
        Path path = input.path;
        if (path.equals(CaptureFiles.STANDARD_INPUT)) {
            return List.of(Path.of("/dev/stdin"));
        } else if (input.kind == Kind.PROJECT) {
            // A project may be named by its .uproject.
            return projectFiles(
                    Files.isRegularFile(path) ? path.toAbsolutePath().resolveSibling(".") : path);
        } else if (!Files.isDirectory(path)) {
            Optional<Dataset> session = Dataset.ofSummary(path);
            return session.isPresent() ? session.get().files() : List.of(path);
        }
        Optional<Dataset> dataset = Dataset.find(path);
        return dataset.isPresent()
                ? dataset.get().files()
                : Inputs.capturesIn(path, input.kind == Kind.EACH, new ArrayList<>());
    }

    /** Every file of a kind that an import reads. */
    private static List<Path> projectFiles(Path root) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (String.valueOf(file.getFileName())
                        .matches("(?is).*\\.(h|hpp|cpp|ini|uasset|umap|uproject|uplugin)")) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }
}

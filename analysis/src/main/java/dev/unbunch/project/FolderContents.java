package dev.unbunch.project;

import static java.util.Objects.requireNonNull;

import dev.unbunch.files.TextFile;
import dev.unbunch.project.asset.PackageContents;
import dev.unbunch.project.asset.PackageReader;
import dev.unbunch.project.asset.PackageResult;
import dev.unbunch.project.asset.SkippedPackage;
import dev.unbunch.project.cpp.CppFile;
import dev.unbunch.project.cpp.CppProblem;
import dev.unbunch.task.CancelledException;
import dev.unbunch.task.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What the files of one named folder declare, in the order of their paths whatever the number of threads. */
record FolderContents(List<CppFile> code, List<PackageContents> packages, List<String> configs) {
    private interface Reader<T> {
        T read(ProjectFiles.Entry entry) throws IOException;
    }

    static long bytesToRead(ProjectFiles files) {
        return Stream.of(files.sources, files.packages, files.configs)
                .flatMap(List::stream)
                .mapToLong(ProjectFiles.Entry::size)
                .sum();
    }

    static FolderContents read(
            ProjectFiles files, boolean editor, int threads, Progress progress, ImportReport report) {
        FolderContents contents = new FolderContents(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            Batch batch = new Batch(pool, progress, report);
            batch.read(
                    files.sources,
                    entry -> CppFile.read(entry.file().toString(), bytesOf(entry.file()), editor),
                    (entry, file) -> contents.add(file, report));
            batch.read(
                    files.packages,
                    entry -> PackageReader.read(entry.file(), requireNonNull(entry.packageName())),
                    (entry, result) -> contents.add(entry.file(), result, report));
            batch.read(
                    files.configs,
                    entry -> TextFile.decode(bytesOf(entry.file())),
                    (entry, text) -> contents.configs.add(text));
        } finally {
            pool.shutdownNow();
        }
        return contents;
    }

    private static byte[] bytesOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(CppFile.MAX_BYTES + 1);
        }
    }

    private void add(CppFile file, ImportReport report) {
        code.add(file);
        report.sourceFiles++;
        for (CppProblem problem : file.problems()) {
            if (problem.kind() == CppProblem.Kind.FILE) {
                report.sourceFiles--;
                report.skip(ImportReport.Skip.SOURCE, problem.place(), problem.cause());
            } else {
                report.gap(ImportReport.Kind.DECLARATION, problem.cause(), problem.place());
            }
        }
    }

    private void add(Path file, PackageResult result, ImportReport report) {
        if (result instanceof SkippedPackage skipped) {
            report.skip(reasonOf(skipped), file, skipped.describe());
        } else {
            packages.add((PackageContents) result);
            report.packages++;
        }
    }

    private static ImportReport.Skip reasonOf(SkippedPackage skipped) {
        if (skipped instanceof SkippedPackage.LfsPointer) {
            return ImportReport.Skip.LFS_POINTER;
        } else if (skipped instanceof SkippedPackage.Cooked) {
            return ImportReport.Skip.COOKED;
        } else if (skipped instanceof SkippedPackage.TooNew) {
            return ImportReport.Skip.TOO_NEW;
        } else if (skipped instanceof SkippedPackage.TooOld) {
            return ImportReport.Skip.TOO_OLD;
        }
        return skipped instanceof SkippedPackage.OverLimit ? ImportReport.Skip.OVER_LIMIT : ImportReport.Skip.DAMAGED;
    }

    /** Reads files on the pool's threads, and hands the results over on the calling one. */
    private record Batch(ExecutorService pool, Progress progress, ImportReport report) {
        <T> void read(List<ProjectFiles.Entry> entries, Reader<T> reader, BiConsumer<ProjectFiles.Entry, T> taker) {
            List<Future<T>> results = entries.stream()
                    .map(entry -> pool.submit(() -> reader.read(entry)))
                    .toList();
            for (int i = 0; i < entries.size(); i++) {
                ProjectFiles.Entry entry = entries.get(i);
                try {
                    taker.accept(entry, results.get(i).get());
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new CancelledException();
                } catch (ExecutionException e) {
                    if (e.getCause() instanceof Error error) {
                        throw error;
                    } else if (!(e.getCause() instanceof IOException cause)) {
                        throw new IllegalStateException("reading " + entry.file(), e);
                    } else {
                        report.skip(ImportReport.Skip.UNREADABLE, entry.file(), ProjectFiles.causeOf(cause));
                    }
                }
                progress.advance(entry.size());
            }
        }
    }
}

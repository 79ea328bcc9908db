package dev.unbunch.source;

import dev.unbunch.replay.ReplayReader;
import dev.unbunch.session.Decoding;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Frontend;
import dev.unbunch.task.InvalidRequestException;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * The sessions that a command line names.
 *
 * @param each whether every capture is a session of its own, so that one bad file need not stop the rest
 */
public record Inputs(List<CaptureFiles> captures, List<Dataset> datasets, boolean each, TimeWindow window) {
    private static final int MAX_SUBFOLDERS = 8;

    /** Writing one session's tables takes about as much heap as goes with this much of the decoder's budget. */
    private static final long BUDGET_A_SESSION = 50 << 20;

    /** Sorts paths by their content. A folder that is no export stands for the captures in it. */
    public static Inputs of(List<Path> paths, boolean each, Frontend frontend) {
        List<Path> files = new ArrayList<>();
        List<Dataset> datasets = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        for (Path path : paths) {
            if (path.toString().isEmpty()) {
                throw new InvalidRequestException("a file name is empty");
            }
            if (!seen.add(path.toAbsolutePath().normalize())) {
                continue;
            }
            try {
                if (path.equals(CaptureFiles.STANDARD_INPUT) || !Files.isDirectory(path)) {
                    Dataset.ofSummary(path).ifPresentOrElse(datasets::add, () -> files.add(path));
                } else {
                    Dataset.find(path)
                            .ifPresentOrElse(
                                    datasets::add, () -> files.addAll(requireCapturesIn(path, each, frontend)));
                }
            } catch (IOException e) {
                throw new DataAccessException(path, e);
            }
        }
        List<CaptureFiles> sessions = each
                ? files.stream().map(file -> new CaptureFiles(List.of(file))).toList()
                : files.isEmpty() ? List.of() : List.of(new CaptureFiles(files));
        return new Inputs(sessions, datasets, each, TimeWindow.WHOLE);
    }

    /** The same sessions, of which only that part is counted. */
    public Inputs within(TimeWindow part) {
        return new Inputs(
                captures.stream()
                        .map(one -> new CaptureFiles(one.files(), one.offsets(), one.original(), part))
                        .toList(),
                datasets,
                each,
                part);
    }

    /** Says in {@code skipped} why each other file is no capture. */
    static List<Path> capturesIn(Path folder, boolean deep, List<String> skipped) {
        List<Path> captures = new ArrayList<>();
        try {
            for (Path file : filesIn(folder, deep ? 1 + MAX_SUBFOLDERS : 1, skipped)) {
                try {
                    if (!isReplay(file)) {
                        Decompressors.open(Files.newInputStream(file), file.toString())
                                .close();
                    }
                    captures.add(file);
                } catch (IOException e) {
                    skipped.add(DataAccessException.describe(e));
                }
            }
        } catch (IOException e) {
            throw new DataAccessException(folder, e);
        }
        return captures;
    }

    private static List<Path> requireCapturesIn(Path folder, boolean deep, Frontend frontend) {
        List<String> skipped = new ArrayList<>();
        List<Path> captures = capturesIn(folder, deep, skipped);
        if (captures.isEmpty()) {
            throw new DataAccessException(
                    folder
                            + ": this folder holds no capture or replay and is no export; name a capture or the folder that export wrote");
        }
        if (!skipped.isEmpty()) {
            frontend.warn(
                    "skipped " + Units.count(skipped.size(), "file") + " in " + folder + ", such as " + skipped.get(0));
        }
        return captures;
    }

    /** A subfolder that cannot be read, such as {@code lost+found} or a loop of links, is added to {@code skipped}. */
    private static Set<Path> filesIn(Path folder, int depth, List<String> skipped) throws IOException {
        Set<Path> files = new TreeSet<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (file.equals(folder)) {
                    throw failure;
                }
                skipped.add(
                        failure instanceof FileSystemLoopException
                                ? file + ": it links to a folder above it"
                                : DataAccessException.describe(failure));
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    private static boolean isReplay(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return ReplayReader.recognises(in.readNBytes(Integer.BYTES));
        }
    }

    /** The one session of a command that needs the packets' bytes. */
    public CaptureFiles packets() {
        if (!datasets.isEmpty()) {
            throw new InvalidRequestException("an export does not hold the packets' bytes; give the capture itself");
        }
        return captures.get(0);
    }

    /** Opens each capture or recording in turn. */
    public void forEachSession(Frontend frontend, Consumer<OpenSession> action) {
        Set<String> sessions = ConcurrentHashMap.newKeySet();
        requireAny(captures.stream()
                .filter(files -> read(files, sessions, frontend, frontend.threads(), action))
                .count());
    }

    /** The same for several at a time, as far as {@link Decoding#memoryBudget} allows. They share the frontend's threads. */
    public void forEachSessionAtOnce(Frontend frontend, long memoryBudget, Consumer<OpenSession> action) {
        int atOnce = (int)
                Math.max(1, Math.min(Math.min(frontend.threads(), captures.size()), memoryBudget / BUDGET_A_SESSION));
        int threadsEach = frontend.threads() / atOnce;
        ExecutorService pool = Executors.newFixedThreadPool(atOnce);
        Set<String> sessions = ConcurrentHashMap.newKeySet();
        try {
            long read = 0;
            for (Future<Boolean> one : captures.stream()
                    .map(files -> pool.submit(() -> read(files, sessions, frontend, threadsEach, action)))
                    .toList()) {
                read += one.get() ? 1 : 0;
            }
            requireAny(read);
        } catch (ExecutionException | InterruptedException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } finally {
            stop(pool);
        }
    }

    /** The caller goes on to remove the files that the workers write, so they must have ended. */
    private static void stop(ExecutorService pool) {
        pool.shutdownNow();
        try {
            pool.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void requireAny(long read) {
        if (read + datasets.size() == 0) {
            throw new DataAccessException("none of the files could be read");
        }
    }

    /** The same with other files for each session. */
    public Inputs map(Frontend frontend, UnaryOperator<CaptureFiles> change) {
        List<CaptureFiles> changed = new ArrayList<>();
        requireAny(captures.stream()
                .filter(files -> attempt(files, frontend, () -> changed.add(change.apply(files))))
                .count());
        return new Inputs(changed, datasets, each, window);
    }

    private boolean read(
            CaptureFiles files, Set<String> sessions, Frontend frontend, int threads, Consumer<OpenSession> action) {
        return attempt(files, frontend, () -> {
            try (OpenSession capture = files.open(frontend, threads)) {
                String id = capture.info().id();
                if (!sessions.add(id) || datasets.stream().anyMatch(dataset -> dataset.holds(id))) {
                    frontend.warn("skipped " + files.label() + ": session " + id + " was given twice");
                } else {
                    action.accept(capture);
                }
            }
        });
    }

    /** Returns whether the files could be read. Of many sessions, one that cannot is skipped. */
    private boolean attempt(CaptureFiles files, Frontend frontend, Runnable work) {
        try {
            work.run();
            return true;
        } catch (DataAccessException e) {
            if (!each || captures.size() == 1 || !e.isAbout(files.label())) {
                throw e;
            }
            frontend.warn("skipped " + e.getMessage());
            return false;
        }
    }
}

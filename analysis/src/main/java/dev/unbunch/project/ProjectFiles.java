package dev.unbunch.project;

import static java.util.Objects.requireNonNull;

import dev.unbunch.task.DataAccessException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of one named folder that say anything about replication, in the order of their paths. */
final class ProjectFiles {
    /** @param packageName null unless it is a package */
    record Entry(Path file, long size, @Nullable String packageName) {}

    private static final int MAX_DEPTH = 64;
    private static final Set<String> GENERATED = Set.of("intermediate", "binaries", "saved", "deriveddatacache");
    private static final Set<String> HOLDING_PLUGINS = Set.of("plugins", "mods", "platforms");
    private static final Set<String> CODE = Set.of("h", "hpp", "cpp");
    private static final Set<String> PACKAGES = Set.of("uasset", "umap");

    final Path root;
    final List<Entry> sources = new ArrayList<>();
    final List<Entry> packages = new ArrayList<>();
    final List<Entry> configs = new ArrayList<>();

    private final List<Path> projects = new ArrayList<>();

    /** Code that belongs to no project or plugin. Beside a project it is a copy, or not the game's. */
    private final List<Entry> loose = new ArrayList<>();

    /** The real paths of the folders that were entered, by which a link's loop is found. */
    private final Set<Path> entered = new HashSet<>();

    private final ImportReport report;
    private boolean hasPlugin;

    private record Child(Path path, String name, BasicFileAttributes attributes) {
        String extension() {
            return attributes.isRegularFile()
                    ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)
                    : "";
        }

        String stem() {
            return name.substring(0, Math.max(0, name.lastIndexOf('.')));
        }

        String folderName() {
            return attributes.isDirectory() ? name.toLowerCase(Locale.ROOT) : "";
        }

        Entry entry(@Nullable String packageName) {
            return new Entry(path, attributes.size(), packageName);
        }
    }

    private ProjectFiles(Path root, ImportReport report) {
        this.root = root;
        this.report = report;
    }

    /** {@code named} is a project, a plugin, any folder that holds some, a folder of headers, or a {@code .uproject}. */
    static ProjectFiles find(Path named, ImportReport report) {
        boolean descriptor = Files.isRegularFile(named) && named.toString().matches("(?is).*\\.u(project|plugin)");
        Path root = descriptor ? requireNonNull(named.toAbsolutePath().getParent()) : named;
        if (!Files.isDirectory(root)) {
            throw new DataAccessException(named + (Files.exists(root) ? ": it is a file" : ": no such folder")
                    + "; name the folder that holds the game's .uproject");
        }
        ProjectFiles files = new ProjectFiles(root, report);
        files.search(root, 0, true);
        if (files.projects.size() > 1) {
            throw new DataAccessException(named + " holds " + files.projects.size()
                    + " projects; name one of them, such as " + files.projects.get(0));
        } else if (files.projects.isEmpty()) {
            files.sources.addAll(files.loose);
        }
        return files;
    }

    boolean hasDescriptor() {
        return hasPlugin || !projects.isEmpty();
    }

    /** Looks for projects and plugins. */
    private void search(Path folder, int depth, boolean outsideProject) {
        List<Child> children = list(folder, depth);
        String mount = null;
        for (Child child : children) {
            if (child.extension().equals("uplugin") && mount == null) {
                hasPlugin = true;
                mount = "/" + child.stem();
            } else if (child.extension().equals("uproject") && outsideProject && !"/Game".equals(mount)) {
                projects.add(folder);
                mount = "/Game";
            }
        }
        for (Child child : children) {
            String name = child.folderName();
            if (mount != null) {
                readPart(child, mount, depth + 1);
            } else if (name.equals("source") && !outsideProject) {
                // A platform's extension has modules, and no descriptor.
                collect(child.path, depth + 1, CODE, null, sources);
            } else if (!name.isEmpty() && !GENERATED.contains(name)) {
                search(child.path, depth + 1, outsideProject);
            } else if (outsideProject && CODE.contains(child.extension())) {
                loose.add(child.entry(null));
            }
        }
    }

    private void readPart(Child part, String mount, int depth) {
        String name = part.folderName();
        if (name.equals("source")) {
            collect(part.path, depth, CODE, null, sources);
        } else if (name.equals("content")) {
            collect(part.path, depth, PACKAGES, mount, packages);
        } else if (name.equals("config")) {
            collect(part.path, depth, Set.of("ini"), null, configs);
        } else if (HOLDING_PLUGINS.contains(name)) {
            search(part.path, depth, false);
        }
    }

    /** {@code mount} is the folder's name among packages, if it holds those. */
    private void collect(Path folder, int depth, Set<String> extensions, @Nullable String mount, List<Entry> found) {
        for (Child child : list(folder, depth)) {
            if (extensions.contains(child.extension())) {
                found.add(child.entry(mount == null ? null : mount + "/" + child.stem()));
            } else if (child.attributes.isDirectory()) {
                collect(child.path, depth + 1, extensions, mount == null ? null : mount + "/" + child.name, found);
            }
        }
    }

    private List<Child> list(Path folder, int depth) {
        List<Child> children = new ArrayList<>();
        try {
            Path real = folder.toRealPath();
            if (depth > MAX_DEPTH) {
                report.skip(ImportReport.Skip.LINK, folder, "it is nested more than " + MAX_DEPTH + " deep");
            } else if ((Files.isSymbolicLink(folder)
                            && depth > 0
                            && requireNonNull(folder.toAbsolutePath().getParent())
                                    .toRealPath()
                                    .startsWith(real))
                    || !entered.add(real)) {
                report.skip(ImportReport.Skip.LINK, folder, "a link leads to it twice, or in a loop");
            } else {
                try (Stream<Path> paths = Files.list(folder)) {
                    paths.forEach(path -> add(path, children));
                }
            }
        } catch (IOException e) {
            unreadable(folder, e);
        } catch (UncheckedIOException e) {
            unreadable(folder, requireNonNull(e.getCause()));
        }
        children.sort(Comparator.comparing(Child::name));
        return children;
    }

    private void add(Path path, List<Child> children) {
        String name = path.getFileName().toString();
        try {
            if (!name.startsWith(".")) {
                children.add(new Child(path, name, Files.readAttributes(path, BasicFileAttributes.class)));
            }
        } catch (IOException e) {
            unreadable(path, e);
        }
    }

    private void unreadable(Path path, IOException cause) {
        report.skip(ImportReport.Skip.UNREADABLE, path, causeOf(cause));
    }

    /** The cause without the file's name. */
    static String causeOf(IOException cause) {
        String text = DataAccessException.describe(cause);
        return cause instanceof FileSystemException
                ? text.substring(text.lastIndexOf(": ") + 1).strip()
                : text;
    }
}

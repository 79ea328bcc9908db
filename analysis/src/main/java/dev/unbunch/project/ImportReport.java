package dev.unbunch.project;

import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What an import read, and what it could not. */
public final class ImportReport {
    /** Why a file or a folder was left out. */
    public enum Skip {
        LFS_POINTER,
        COOKED,
        DAMAGED,
        TOO_NEW,
        TOO_OLD,
        OVER_LIMIT,
        SOURCE,
        UNREADABLE,
        LINK
    }

    /** A kind of thing that the schema cannot describe. */
    public enum Kind {
        OWN_SERIALIZER,
        UNKNOWN_PARENT,
        UNKNOWN_TYPE,
        EXPRESSION,
        DUPLICATE,
        DECLARATION
    }

    /** One such thing. {@code place} is where it is declared, or one place where it is used. */
    public record Gap(Kind kind, String subject, String place) {}

    private record Skipped(int count, String first) {}

    private final Map<Skip, Skipped> skipped = new EnumMap<>(Skip.class);
    private final Set<Gap> gaps = new TreeSet<>(Comparator.comparing(Gap::kind).thenComparing(Gap::subject));
    /** The overlay's entries that replace nothing. */
    final Set<String> unmatched = new TreeSet<>();

    int sourceFiles;
    int packages;

    void skip(Skip why, Object file, String cause) {
        skipped.merge(
                why,
                new Skipped(1, file + ": " + cause),
                (before, next) -> new Skipped(before.count + 1, before.first));
    }

    void gap(Kind kind, String subject, Object place) {
        gaps.add(new Gap(kind, subject, place.toString()));
    }

    /** How many headers and source files were read. */
    public int sourceFiles() {
        return sourceFiles;
    }

    /** How many packages were read. */
    public int packages() {
        return packages;
    }

    /** By kind, and then by subject. */
    public List<Gap> gaps() {
        return List.copyOf(gaps);
    }

    /** One line for each reason for which files were skipped. */
    public List<String> warnings() {
        List<String> lines = new ArrayList<>();
        skipped.forEach((why, files) -> lines.add(Units.count(files.count, why == Skip.LINK ? "folder" : "file")
                + " skipped" + (files.count == 1 ? ": " : "; the first is ") + files.first));
        if (!unmatched.isEmpty()) {
            lines.add("the project replicates nothing named as the overlay's " + String.join(", ", unmatched)
                    + "; a struct keeps its F, and a class has no A or U in front");
        }
        return lines;
    }
}

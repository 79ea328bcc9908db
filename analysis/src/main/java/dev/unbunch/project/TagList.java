package dev.unbunch.project;

import dev.unbunch.files.TextFile;
import dev.unbunch.schema.TagNames;
import dev.unbunch.source.Inputs;
import dev.unbunch.source.OpenReplay;
import dev.unbunch.source.OpenSession;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Frontend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a build's gameplay tags. A project gives their order but not their indexes, since the engine adds its own. */
public final class TagList {
    private static final int MAX_LOG_BYTES = 256 << 20;
    private static final String TAG = "(?<tag>[^\\s(),]{1,1024})";
    private static final String INDEX = "(?<index>\\d{1,5})";

    /** The two forms in which the engine logs them, and a plain list. */
    private static final List<Pattern> LINES = List.of(
            Pattern.compile("\\bTag " + TAG + " NetIndex: " + INDEX + "\\b"),
            Pattern.compile("NetIndex \\(" + INDEX + "\\) to Tag \\(" + TAG + "\\)"),
            Pattern.compile("^" + INDEX + "[ \\t,]" + TAG + "$"));

    private TagList() {}

    /** {@code file} is a log, a list with an index and a tag on each line, or a recording that the game made. */
    public static TagNames read(Path file, Frontend frontend) throws IOException {
        TagNames tags = Files.isRegularFile(file) && Files.size(file) > 0 && !TextFile.isText(file)
                ? ofRecording(file, frontend)
                : parse(file, TextFile.decode(TextFile.readBytes(file, MAX_LOG_BYTES)));
        if (tags.names().isEmpty()) {
            throw new DataAccessException(
                    file
                            + ": it names no gameplay tag; give the log of GameplayTags.PrintNetIndices, or a recording that the game made");
        }
        return tags;
    }

    private static TagNames ofRecording(Path file, Frontend frontend) throws IOException {
        try (OpenSession session =
                Inputs.of(List.of(file), false, frontend).packets().open(frontend)) {
            return session instanceof OpenReplay replay ? replay.learnTags() : TagNames.NONE;
        }
    }

    private static TagNames parse(Path file, String text) {
        Map<Integer, String> names = new TreeMap<>();
        Set<String> seen = new HashSet<>();
        int number = 0;
        int count = 0;
        for (Iterator<String> lines = text.replace("\uFEFF", "").lines().iterator(); lines.hasNext(); ) {
            String line = lines.next().strip();
            number++;
            Matcher entry = LINES.stream()
                    .map(form -> form.matcher(line))
                    .filter(Matcher::find)
                    .findFirst()
                    .orElse(null);
            int index = entry == null ? TagNames.MAX_COUNT : Integer.parseInt(entry.group("index"));
            if (entry != null && index < TagNames.MAX_COUNT) {
                String tag = entry.group("tag");
                String before = names.putIfAbsent(index, tag);
                if (before == null ? !seen.add(tag) : !before.equals(tag)) {
                    throw new DataAccessException(file + ": line " + number + " gives " + tag + " the index " + index
                            + ", which an earlier line contradicts; keep one list in the file");
                }
                count = Math.max(count, index + 1);
            }
        }
        return new TagNames(count, names);
    }
}

package dev.unbunch.sql;

import dev.unbunch.actor.NetObject;
import java.util.List;

/** A placed actor has no class on the wire. It goes by its name without its number, as in the summary. */
public final class Stems {
    private Stems() {}

    /** Makes the table {@code stems}, with the {@code stem} of each {@code path} of that schema's classless actors. */
    public static void create(Database database, String schema) {
        List<String> paths = database
                .rows("SELECT DISTINCT path FROM " + schema + ".actors WHERE class_name IS NULL AND path IS NOT NULL")
                .stream()
                .map(row -> row.text(0))
                .toList();
        List<String> stems = paths.stream()
                .map(path -> NetObject.stemOf(path.substring(path.lastIndexOf('.') + 1)))
                .toList();
        database.createLookup(schema + ".stems", "path", paths, "stem", stems);
    }
}

package dev.unbunch.cli;

import dev.unbunch.project.ImportReport;
import dev.unbunch.project.ProjectImport;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Schema;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Says what an import found, and what to do about each thing that it could not read. */
final class ImportText {
    private static final int SHORT_LIST = 10;

    private ImportText() {}

    static List<String> lines(ProjectImport imported, boolean all) {
        Schema schema = imported.schema();
        ImportReport report = imported.report();
        Collection<ClassSchema> classes = schema.classes().values();
        long properties =
                classes.stream().mapToLong(type -> type.properties().size()).sum();
        long placed = schema.maps().values().stream()
                .flatMap(map -> map.keySet().stream())
                .filter(name -> !name.contains("."))
                .count();
        List<String> lines = new ArrayList<>();
        lines.add("Read " + Units.count(report.sourceFiles(), "C++ file") + " and "
                + Units.count(report.packages(), "package") + ".");
        lines.add("Found " + Units.count(classes.size(), "class") + " with " + Units.count(properties)
                + (properties == 1 ? " replicated property and " : " replicated properties and ")
                + Units.count(
                        classes.stream().mapToLong(type -> type.rpcs().size()).sum(), "RPC") + ", and "
                + Units.count(placed, "placed actor") + " in "
                + Units.count(schema.maps().size(), "map") + ".");
        lines.add(
                schema.tags().count() == 0
                        ? "Gameplay tags that are sent as indexes stay numbers; --tags names them."
                        : "Named " + Units.count(schema.tags().names().size()) + " of "
                                + Units.count(schema.tags().count(), "gameplay tag") + ".");
        for (ImportReport.Kind kind : ImportReport.Kind.values()) {
            List<ImportReport.Gap> gaps =
                    report.gaps().stream().filter(gap -> gap.kind() == kind).toList();
            if (!gaps.isEmpty()) {
                lines.add("");
                lines.add(heading(kind));
                gaps.stream()
                        .limit(all ? gaps.size() : SHORT_LIST)
                        .forEach(gap -> lines.add("  " + gap.subject() + "  (" + gap.place() + ")"));
                if (!all && gaps.size() > SHORT_LIST) {
                    lines.add("  and " + Units.count(gaps.size() - SHORT_LIST) + " more; --all lists them");
                }
                lines.add(advice(kind, gaps.get(0).subject()));
            }
        }
        return lines;
    }

    private static String heading(ImportReport.Kind kind) {
        return switch (kind) {
            case OWN_SERIALIZER -> "Structs with their own serializer, at which reading stops:";
            case UNKNOWN_PARENT -> "Unknown parents, whose subclasses are uncertain:";
            case UNKNOWN_TYPE ->
                "Unknown types. Reading stops at one, and what follows an unknown struct is uncertain:";
            case EXPRESSION ->
                "Array sizes and enums that could not be evaluated. What follows such an array is uncertain:";
            case DUPLICATE -> "Declared twice in different ways, and so uncertain:";
            case DECLARATION -> "Declarations that could not be read:";
        };
    }

    private static String advice(ImportReport.Kind kind, String first) {
        return switch (kind) {
            case OWN_SERIALIZER ->
                "List what a NetSerialize writes in a file for --overlay: {\"serializers\": {\"" + first
                        + "\": [{\"name\": \"Value\", \"type\": \"uint8\"}]}}";
            case UNKNOWN_PARENT, UNKNOWN_TYPE ->
                "Name the folder of the plugin or engine module that has them too, or define them in a file for --overlay.";
            case DUPLICATE -> "Name the folder with the one that is built after the project's.";
            case EXPRESSION, DECLARATION -> "Define the class, struct or enum in a file for --overlay.";
        };
    }
}

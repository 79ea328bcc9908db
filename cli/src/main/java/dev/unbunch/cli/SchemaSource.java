package dev.unbunch.cli;

import dev.unbunch.files.TextFile;
import dev.unbunch.project.ProjectImport;
import dev.unbunch.project.TagList;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.SchemaReader;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the game's classes come from, as the flags say.
 *
 * @param file a schema. With projects, it is laid over their import.
 */
record SchemaSource(
        List<Path> projects,
        boolean editor,
        @Nullable Path file,
        @Nullable Path tags) {
    static final int MAX_FILE_BYTES = 32 << 20;

    static final String EDITOR = "Count the members that only the editor has, for traffic from play-in-editor.";
    static final String TAGS =
            "Names for gameplay tags: the log of GameplayTags.PrintNetIndices, or a recording of the same build.";

    boolean isGiven() {
        return !projects.isEmpty() || editor || file != null || tags != null;
    }

    /** Null if no flag names one. */
    @Nullable
    Schema load(Console console) {
        if (projects.isEmpty()) {
            if (editor) {
                throw CommandException.usage("--editor says how to read a project; give --project too");
            }
            return file == null && tags == null
                    ? null
                    : withTags(file == null ? Schema.EMPTY : readSchema(file), console);
        }
        ProjectImport imported = importProjects(console);
        int gaps = imported.report().gaps().size();
        if (gaps > 0) {
            console.warn(
                    Units.count(gaps, "declaration")
                            + " of the project could not be read, so some values may be missing or guessed; 'unbunch schema import' lists them");
        }
        return imported.schema();
    }

    ProjectImport importProjects(Console console) {
        SchemaReader.Overlay overlay = SchemaReader.Overlay.NONE;
        if (file != null) {
            try {
                overlay = SchemaReader.readOverlay(TextFile.readBytes(file, MAX_FILE_BYTES));
            } catch (IOException e) {
                throw CommandException.failure(file, e);
            }
        }
        ProjectImport imported = ProjectImport.of(projects, editor, overlay, console);
        imported.report().warnings().forEach(console::warn);
        return new ProjectImport(withTags(imported.schema(), console), imported.report());
    }

    private Schema withTags(Schema schema, Console console) {
        if (tags == null) {
            return schema;
        }
        try {
            return schema.with(TagList.read(tags, console));
        } catch (IOException e) {
            throw CommandException.failure(tags, e);
        }
    }

    static Schema readSchema(Path file) {
        if (Files.isDirectory(file)) {
            throw CommandException.failure(
                    file + " is a folder, and no schema; give a project's folder with --project");
        }
        try {
            return SchemaReader.read(TextFile.readBytes(file, MAX_FILE_BYTES));
        } catch (IOException e) {
            throw CommandException.failure(file, e);
        }
    }
}

package dev.unbunch.cli;

import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.Heap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say what the bytes do not: the version, the classes and the keys. Also how many threads decode. */
final class DecodingOptions {
    static final String THREADS = "--threads";

    @Mixin
    private final ProfileOptions profile = new ProfileOptions();

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description =
                    "A JSON file of the game's replicated properties and RPCs, as 'schema import' writes it. The practice server's are built in.")
    private @Nullable Path schema;

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description =
                    "Take the classes from the game's project folder. It may be repeated; --schema overrides what it finds.")
    private List<Path> projects = new ArrayList<>();

    @Option(names = "--editor", description = SchemaSource.EDITOR)
    private boolean editor;

    @Option(names = "--tags", paramLabel = "FILE", description = SchemaSource.TAGS)
    private @Nullable Path tags;

    @Mixin
    private final KeyOptions keys = new KeyOptions();

    @Option(
            names = THREADS,
            paramLabel = "N",
            description = "How many threads decode. The default is the number of cores.")
    @SuppressWarnings(
            "UnusedVariable") // Main hands the count to the console, from which a shell's commands inherit it.
    private int threads;

    /** Kept, since a file may be a pipe. */
    private @Nullable Decoding decoding;

    ProfileOptions profile() {
        return profile;
    }

    SchemaSource schemaSource() {
        return new SchemaSource(projects, editor, schema, tags);
    }

    Decoding decoding(Inputs inputs, Console console) {
        if ((profile.isGiven() || schemaSource().isGiven() || keys.isGiven())
                && !inputs.datasets().isEmpty()
                && inputs.captures().isEmpty()) {
            throw CommandException.usage(
                    "an export is decoded already; --engine, --profile, --schema, --project and --keys apply to captures");
        }
        return decoding(console);
    }

    Decoding decoding(Console console) {
        if (decoding == null) {
            Schema given = schemaSource().load(console);
            decoding = new Decoding(profile.choice(), schemasOf(given), keys.read())
                    .withMemoryBudget(Heap.decodingBudget());
        }
        return decoding;
    }

    /** The same version and keys, with the classes of another source. */
    Decoding decoding(SchemaSource other, Console console) {
        Decoding own = decoding(console);
        return new Decoding(own.profile(), schemasOf(other.load(console)), own.keys(), own.memoryBudget());
    }

    private static Function<Connection, Schema> schemasOf(@Nullable Schema given) {
        return given == null ? ArenaClasses::schemaOf : connection -> given;
    }
}

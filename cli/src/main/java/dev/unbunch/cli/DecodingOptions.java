package dev.unbunch.cli;

import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.files.TextFile;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.SchemaReader;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Heap;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say what the bytes do not: the version, the classes and the keys. Also how many threads decode. */
final class DecodingOptions {
    static final String THREADS = "--threads";

    private static final int MAX_SCHEMA_BYTES = 32 << 20;

    @Mixin
    private final ProfileOptions profile = new ProfileOptions();

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description = "The game's classes, to decode properties and RPCs with. The practice server's are built in.")
    private @Nullable Path schema;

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

    Decoding decoding(Inputs inputs) {
        if ((profile.isGiven() || schema != null || keys.isGiven())
                && !inputs.datasets().isEmpty()
                && inputs.captures().isEmpty()) {
            throw CommandException.usage(
                    "an export is decoded already; --engine, --profile, --schema and --keys apply to captures");
        }
        return decoding();
    }

    Decoding decoding() {
        if (decoding == null) {
            Schema given = schema == null ? null : readSchema(schema);
            decoding = new Decoding(
                            profile.choice(), given == null ? ArenaClasses::schemaOf : connection -> given, keys.read())
                    .withMemoryBudget(Heap.decodingBudget());
        }
        return decoding;
    }

    static Schema readSchema(Path file) {
        try {
            return SchemaReader.read(TextFile.readBytes(file, MAX_SCHEMA_BYTES));
        } catch (IOException e) {
            throw CommandException.failure(file, e);
        }
    }
}

package dev.unbunch.cli;

import static java.util.Objects.requireNonNull;

import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.files.OutputFile;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.layout.Linker;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.SchemaWriter;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.source.OpenReplay;
import dev.unbunch.source.OpenSession;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import dev.unbunch.view.LayoutView;
import dev.unbunch.view.SchemaCheck;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "schema",
        description = {
            "Import, learn, check and show the properties and RPCs of a game's classes.",
            "A schema gives the properties and RPCs in a capture their names and values."
        },
        subcommands = {
            SchemaImportCommand.class,
            SchemaCommand.Learn.class,
            SchemaCommand.Check.class,
            SchemaCommand.Show.class
        },
        footer = {
            "  unbunch schema import ../MyGame -o game.json",
            "  unbunch schema learn match.replay -o game.json",
            "  unbunch schema check match.pcap --schema game.json"
        })
final class SchemaCommand implements Subcommand {
    @Override
    public void run(Console console) {
        throw CommandException.usage("say what to do: schema import, schema learn, schema check or schema show");
    }

    @Command(
            name = "learn",
            description = "Write a schema from a recording, for captures of the same build.",
            footer = "  unbunch schema learn match.replay -o game.json")
    static final class Learn implements Subcommand {
        @Parameters(paramLabel = "FILE", description = "A recording that names its properties, as the engine's do.")
        private Path recording = Path.of("");

        @Option(
                names = {"-o", "--output"},
                paramLabel = "FILE",
                description = "The schema to write. Without it, it is printed.")
        private @Nullable Path output;

        @Option(names = "--force", description = "Replace the file.")
        private boolean force;

        @Override
        public void run(Console console) throws IOException {
            if (output != null) {
                OutputFile.check(output, force);
            }
            Schema schema;
            try (OpenSession session =
                    Inputs.of(List.of(recording), false, console).packets().open(console)) {
                if (!(session instanceof OpenReplay replay)
                        || replay.reader().demoHeader().isWireForm()) {
                    throw CommandException.failure(
                            recording
                                    + ": it holds payloads as they are on the wire, which name nothing; learn from a .replay that the game recorded");
                }
                schema = replay.learnSchema();
                replay.reader().warnings().forEach(console::warn);
            }
            if (schema.classes().isEmpty()) {
                throw CommandException.failure(
                        recording
                                + ": it names no class; learn from a recording that can be read and in which something happens");
            }
            String text = SchemaWriter.write(schema);
            if (output == null) {
                text.lines().forEach(console::println);
            } else {
                OutputFile.writeWhole(output, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
            }
            List<Member> properties = schema.classes().values().stream()
                    .flatMap(type -> type.properties().stream())
                    .toList();
            console.flush();
            console.note("Learned " + Units.count(schema.classes().size(), "class") + " with "
                    + Units.count(properties.size()) + " properties: "
                    + Units.count(properties.stream()
                            .filter(property -> !property.isKnown())
                            .count()) + " of unknown type, "
                    + Units.count(properties.stream().filter(Member::uncertain).count())
                    + " with an uncertain handle. 'unbunch schema check' tries it on a capture.");
        }
    }

    @Command(
            name = "check",
            description = "Say what share of each class's blocks decodes exactly, and where the first one fails.",
            footer = "  unbunch schema check match.pcap --schema game.json")
    static final class Check implements Subcommand {
        @Parameters(
                paramLabel = "FILE",
                arity = "1..*",
                description = "Captures, which are merged by time, or a recording.")
        private List<Path> paths = List.of();

        @Option(names = "--json", description = "Print one JSON document.")
        private boolean json;

        @Mixin
        private final DecodingOptions reading = new DecodingOptions();

        @Override
        public void run(Console console) throws IOException {
            SchemaCheck check = new SchemaCheck();
            Decoding decoding = reading.decoding(console);
            try (OpenSession session =
                    Inputs.of(paths, false, console).packets().open(console)) {
                Summary summary = new SummaryCollector(session, decoding).collect(check);
                if (json) {
                    SummaryJson.write(Map.of("classes", check.classes()), console.out());
                } else {
                    check.print(console);
                }
                summary.warnings().forEach(console::warn);
            }
        }
    }

    @Command(
            name = "show",
            description = "List a schema's handles and field indexes, or print it as JSON.",
            footer = {
                "  unbunch schema show game.json --class PlayerPawn_C",
                "  unbunch schema show stock --engine 4.23 --json"
            })
    static final class Show implements Subcommand {
        @Parameters(
                paramLabel = "FILE",
                arity = "0..1",
                description =
                        "A schema; a project's folder; 'arena' for the practice server's, which is the default; or 'stock' for the engine's own classes.")
        private String source = "arena";

        @Option(names = "--class", paramLabel = "NAME", description = "Only this class.")
        private @Nullable String className;

        @Option(names = "--json", description = "Print it as a schema file.")
        private boolean json;

        @Mixin
        private final ProfileOptions version = new ProfileOptions();

        @Override
        public void run(Console console) {
            Profile profile = version.stated();
            Release release =
                    version.choice() instanceof ProfileChoice.Engine engine ? engine.release() : profile.release();
            Schema schema = switch (source) {
                case "arena" -> ArenaClasses.SCHEMA;
                case "stock" -> StockClasses.of(release).all();
                default ->
                    Files.isDirectory(Path.of(source))
                            ? requireNonNull(
                                    new SchemaSource(List.of(Path.of(source)), false, null, null).load(console))
                            : SchemaSource.readSchema(Path.of(source));
            };
            ClassSchema only = className == null ? null : schema.classes().get(className);
            if (className != null && only == null) {
                throw CommandException.usage(
                        source + " has no class " + className + "; leave out --class to see those it has");
            }
            if (json) {
                SchemaWriter.write(only == null ? schema : Schema.of(List.of(only)))
                        .lines()
                        .forEach(console::println);
            } else {
                Linker linker = new Linker(schema, profile, release);
                (only == null ? schema.classes().values() : List.of(only))
                        .forEach(type -> LayoutView.print(type, linker.link(type), console));
            }
        }
    }
}

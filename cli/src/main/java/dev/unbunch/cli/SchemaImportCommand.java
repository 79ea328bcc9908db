package dev.unbunch.cli;

import dev.unbunch.files.OutputFile;
import dev.unbunch.project.ProjectImport;
import dev.unbunch.schema.SchemaWriter;
import dev.unbunch.terminal.Console;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = {
            "Write a schema from a project's headers and assets.",
            "It needs no engine, editor or build, and says what it could not read."
        },
        footer = {
            "  unbunch schema import ../MyGame -o game.json",
            "  unbunch schema import ../MyGame --overlay structs.json --tags MyGame.log -o game.json"
        })
final class SchemaImportCommand implements Subcommand {
    @Parameters(
            paramLabel = "DIR",
            arity = "1..*",
            description =
                    "The project's folder, and any others with plugins or headers. A later one replaces what an earlier one defines.")
    private List<Path> folders = List.of();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The schema to write. Without it, it is printed.")
    private @Nullable Path output;

    @Option(names = "--force", description = "Replace the file.")
    private boolean force;

    @Option(names = "--editor", description = SchemaSource.EDITOR)
    private boolean editor;

    @Option(names = "--tags", paramLabel = "FILE", description = SchemaSource.TAGS)
    private @Nullable Path tags;

    @Option(
            names = "--overlay",
            paramLabel = "FILE",
            description =
                    "A schema whose structs, enums and classes replace the project's, such as a struct with its own serializer.")
    private @Nullable Path overlay;

    @Option(names = "--all", description = "Print every list in full.")
    private boolean all;

    @Option(
            names = DecodingOptions.THREADS,
            paramLabel = "N",
            description = "How many threads read files. The default is the number of cores.")
    @SuppressWarnings("UnusedVariable") // Main hands the count to the console.
    private int threads;

    @Override
    public void run(Console console) {
        if (output != null) {
            OutputFile.check(output, force);
        }
        ProjectImport imported = new SchemaSource(folders, editor, overlay, tags).importProjects(console);
        String text = SchemaWriter.write(imported.schema());
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (output == null) {
            text.lines().forEach(console::println);
            console.flush();
        } else {
            OutputFile.writeWhole(output, out -> out.write(bytes));
        }
        if (bytes.length > SchemaSource.MAX_FILE_BYTES) {
            console.warn("the schema is larger than the " + (SchemaSource.MAX_FILE_BYTES >> 20)
                    + " MiB that --schema reads; remove the \"maps\" that are not played, or use --project");
        }
        Path file = output;
        ImportText.lines(imported, all).forEach(file == null ? console::note : line -> console.announce(file, line));
    }
}

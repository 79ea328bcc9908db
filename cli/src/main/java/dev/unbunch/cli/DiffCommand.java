package dev.unbunch.cli;

import dev.unbunch.diff.Budget;
import dev.unbunch.diff.Diff;
import dev.unbunch.export.SessionTables;
import dev.unbunch.files.OutputFile;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.report.ReportPage;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.sql.Database;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.WindowOptions;
import dev.unbunch.view.DiffText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = {
            "Say what changed between two sessions.",
            "Actors are matched by class and path, and rates are for one player. The exit status is 1 if anything differs."
        },
        footer = {
            "  unbunch diff before.pcap after.pcap",
            "  unbunch diff before.pcap after.pcap --budget budget.json --markdown"
        })
final class DiffCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "A", description = "A capture, a recording or an exported folder.")
    private Path first = Path.of("");

    @Parameters(index = "1", paramLabel = "B", description = "The one to compare with it.")
    private Path second = Path.of("");

    @Option(
            names = "--tolerance",
            paramLabel = "PERCENT",
            description = "Ignore changes smaller than this. The default is 25; 0 shows every change.")
    private String tolerance = "25";

    @Option(
            names = "--budget",
            paramLabel = "FILE",
            description = "A JSON file of limits that B must keep. The exit status is then 1 only if one is exceeded.")
    private @Nullable Path budget;

    @Option(
            names = "--connection",
            paramLabel = "N[:M]",
            description = "Show connection N of A in detail, against its player's in B or against M.")
    private @Nullable String connection;

    @Option(
            names = "--strict",
            description =
                    "Also exit with 1 if a limit cannot be checked or, with no budget, if something cannot be compared.")
    private boolean strict;

    @Option(names = "--all", description = "Print every list in full.")
    private boolean all;

    @Option(names = "--json", description = "Print one JSON document.")
    private boolean json;

    @Option(names = "--markdown", description = "Print Markdown, as for a pull request.")
    private boolean markdown;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a page with both sessions' charts.")
    private @Nullable Path page;

    @Option(names = "--force", description = "Replace that file.")
    private boolean force;

    @Option(
            names = "--schema-b",
            paramLabel = "FILE",
            description = "B's classes, if its build has other layouts than A's.")
    private @Nullable Path secondSchema;

    @Option(
            names = "--project-b",
            paramLabel = "DIR",
            description = "B's project folder, likewise. It may be repeated.")
    private List<Path> secondProjects = new ArrayList<>();

    @Option(names = "--tags-b", paramLabel = "FILE", description = "Names for B's gameplay tags, likewise.")
    private @Nullable Path secondTags;

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Mixin
    private final WindowOptions window = new WindowOptions();

    private boolean failed;

    @Override
    public void run(Console console) throws IOException {
        Diff.Request request = request();
        if (page != null) {
            OutputFile.check(page, force);
        }
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            SessionTables a = SessionTables.of(
                    window.apply(Inputs.of(List.of(first), false, console)),
                    reading.decoding(console),
                    Tables.ALL,
                    scratch.path().resolve(Diff.A),
                    console);
            SessionTables b = SessionTables.of(
                    window.apply(Inputs.of(List.of(second), false, console)),
                    secondDecoding(console),
                    Tables.ALL,
                    scratch.path().resolve(Diff.B),
                    console);
            try (Database database =
                    new Database(Map.of(Diff.A, a.datasets(), Diff.B, b.datasets()), Tables.ALL, null)) {
                Diff diff = Diff.of(database, a.summary(), b.summary(), request);
                if (page != null) {
                    ReportPage.write(page, database, a, b, diff);
                }
                if (json) {
                    SummaryJson.write(diff, console.out());
                } else {
                    new DiffText(diff, console, markdown, all).print();
                }
                Stream.of(a.warnings(true), b.warnings(true), diff.warnings())
                        .flatMap(List::stream)
                        .distinct()
                        .forEach(console::warn);
                failed = diff.failed();
            }
        }
    }

    /** Another build numbers its tags otherwise too, so A's list does not hold for it. */
    private Decoding secondDecoding(Console console) {
        SchemaSource ofA = reading.schemaSource();
        if (secondSchema != null || !secondProjects.isEmpty()) {
            boolean editor = ofA.editor() && !secondProjects.isEmpty();
            return reading.decoding(new SchemaSource(secondProjects, editor, secondSchema, secondTags), console);
        }
        return secondTags == null
                ? reading.decoding(console)
                : reading.decoding(new SchemaSource(ofA.projects(), ofA.editor(), ofA.file(), secondTags), console);
    }

    private Diff.Request request() {
        Matcher pair = Pattern.compile("(\\d{1,9})(?::(\\d{1,9}))?").matcher(Objects.toString(connection, "0"));
        if (!tolerance.matches("(\\d+(\\.\\d*)?|\\.\\d+)%?")) {
            throw CommandException.usage("--tolerance takes a percentage, such as 10");
        } else if (!pair.matches()) {
            throw CommandException.usage("--connection takes a number of A, or one of each as in 1:3");
        } else if (json && markdown) {
            throw CommandException.usage("give --json or --markdown, not both");
        }
        return new Diff.Request(
                Double.parseDouble(tolerance.replace("%", "")) / 100,
                connection == null ? null : Integer.valueOf(pair.group(1)),
                pair.group(2) == null ? null : Integer.valueOf(pair.group(2)),
                budget == null ? null : Budget.read(budget),
                strict);
    }

    @Override
    public int status() {
        return failed ? FOUND : 0;
    }
}

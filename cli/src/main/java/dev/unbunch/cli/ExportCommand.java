package dev.unbunch.cli;

import static java.util.Objects.requireNonNull;

import dev.unbunch.control.MessageType;
import dev.unbunch.export.ExportFolder;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.Inputs;
import dev.unbunch.source.SessionIds;
import dev.unbunch.sql.Database;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = {
            "Write the tables as Parquet, JSON Lines or CSV.",
            "The layout is DIR/TABLE/date=D/session=S/part-N.parquet. With --each, a folder's captures are exported in parallel."
        },
        footer = {"  unbunch export match.pcap -o tables", "  unbunch export --each captures/ -o tables --append"})
final class ExportCommand implements Subcommand {
    static final String HOLDS_LOGINS =
            "An export holds the logins and players' names, with any id and ticket in them; --redact replaces those.";

    @Mixin
    private final InputOptions input = new InputOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            required = true,
            description = "The folder to write.")
    private Path output = Path.of("");

    @Option(
            names = "--format",
            paramLabel = "parquet|jsonl|csv",
            description = "How to store the tables. The default is parquet.")
    private Dataset.Format format = Dataset.Format.PARQUET;

    @Option(
            names = "--append",
            description = "Add sessions to an earlier export. One that it holds already is skipped.")
    private boolean append;

    @Option(names = "--force", description = "Replace an earlier export; with --append, only the sessions given.")
    private boolean force;

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Mixin
    private final RedactOptions redaction = new RedactOptions();

    @Override
    public void run(Console console) throws IOException {
        Inputs inputs = input.resolve(console);
        Decoding decoding = reading.decoding(inputs, console);
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            export(inputs, decoding, scratch, console);
        }
    }

    private void export(Inputs given, Decoding decoding, ScratchFolder scratch, Console console) {
        List<Summary> written = Collections.synchronizedList(new ArrayList<>());
        List<String> unredacted = Collections.synchronizedList(new ArrayList<>());
        try (ExportFolder folder = new ExportFolder(
                output,
                format,
                append,
                force,
                given.captures().size() == 1 && given.datasets().isEmpty())) {
            console.readFiles().protectFromExport(output, folder.replaceable());
            Inputs inputs = redaction.apply(given, decoding, scratch, console);
            // An export may be its own source, so all of those are read before anything is replaced.
            for (Dataset dataset : inputs.datasets()) {
                try (Database source = new Database(List.of(dataset), Tables.ALL)) {
                    for (Summary summary : SummaryJson.read(dataset)) {
                        Summary.Session session = summary.sessions().get(0);
                        if (isNew(folder, session.session(), console)) {
                            folder.writer()
                                    .copy(
                                            source,
                                            session,
                                            table -> dataset.holds(
                                                    table.name(), session.session(), Instant.parse(session.start())));
                            written.add(summary);
                        }
                    }
                }
            }
            List.copyOf(written).forEach(summary -> commit(folder, summary, List.of()));
            inputs.forEachSessionAtOnce(console, decoding.memoryBudget(), capture -> {
                SessionIds ids = capture.info().ids();
                if (ids.isRedacted() && folder.keeps(ids.plain())) {
                    unredacted.add(ids.plain());
                } else if (isNew(
                        folder,
                        ids.all().stream().filter(folder::keeps).findFirst().orElse(ids.own()),
                        console)) {
                    Summary summary = folder.writer().write(capture, decoding);
                    (inputs.each() ? summary.namedWarnings() : summary.warnings()).forEach(console::warn);
                    commit(folder, summary, ids.all());
                    written.add(summary);
                }
            });
        } catch (IOException e) {
            throw CommandException.failure(output, e);
        } catch (UncheckedIOException e) {
            throw CommandException.failure(output, requireNonNull(e.getCause()));
        }
        Summary all = Summary.combine(written);
        console.println("Exported " + Units.count(written.size(), "session") + " to " + output + " as " + format + ": "
                + Units.count(all.total("connections"), "connection") + ", "
                + Units.count(all.total("handshake_packets") + all.total("data_packets"), "packet") + ", "
                + Units.count(all.total("bunches"), "bunch"));
        if (written.stream().anyMatch(ExportCommand::holdsLogin)) {
            console.flush();
            console.note(HOLDS_LOGINS);
        }
        if (!unredacted.isEmpty()) {
            throw CommandException.usage(output + " still holds " + Units.count(unredacted.size(), "session")
                    + " unredacted, such as " + Collections.min(unredacted) + "; add --force to replace what is there");
        }
    }

    private static boolean holdsLogin(Summary summary) {
        return !SessionIds.namesRedacted(summary.sessions().get(0).session())
                && summary.connections().stream()
                        .anyMatch(connection -> connection.player() != null
                                || connection.playerId() != null
                                || connection.loginSteps().stream()
                                        .anyMatch(step -> step.name().equals(MessageType.LOGIN.toString())));
    }

    private void commit(ExportFolder folder, Summary summary, List<String> replaced) {
        try {
            folder.commit(summary, replaced);
        } catch (IOException e) {
            throw CommandException.failure(output, e);
        }
    }

    private boolean isNew(ExportFolder folder, String session, Console console) {
        if (folder.holds(session)) {
            console.warn("session " + session + " is in " + output + " already and was skipped; --force replaces it");
            return false;
        }
        return true;
    }
}

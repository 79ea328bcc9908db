package dev.unbunch.redact;

import dev.unbunch.control.MessageType;
import dev.unbunch.files.OutputFile;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.PerConnection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Inputs;
import dev.unbunch.source.OpenCapture;
import dev.unbunch.source.OpenReplay;
import dev.unbunch.source.OpenSession;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Frontend;
import dev.unbunch.task.InvalidRequestException;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a copy of a session that is fit to share. The session is read three times: for its secrets, for where they
 * straddle fragments, and to be copied. Each pass adds to one {@link Replacements}, so their order matters.
 * The copy is then decoded, and its totals compared.
 */
public final class Redaction {
    private static final String UNVOUCHED = "cannot vouch for ";

    /** What a decrypted copy has less of. */
    private static final Set<Counter> CIPHER_COUNTERS = EnumSet.of(Counter.BYTES, Counter.DECRYPTED_PACKETS);

    /**
     * What was written.
     *
     * @param warnings those of decoding the original
     * @param fileWarnings those of them that are about its files, which the copy does not bring up again
     * @param caveats what the copy cannot be vouched for
     * @param changes where the copy differs from the original by design
     */
    public record Result(
            long packets,
            int addresses,
            boolean recording,
            List<String> warnings,
            List<String> fileWarnings,
            List<String> caveats,
            List<String> changes) {}

    private Redaction() {}

    /** {@code also} are further texts to replace. */
    public static Result write(
            CaptureFiles given, Decoding decoding, List<String> also, Path output, Frontend frontend) {
        if (also.stream().anyMatch(text -> text.length() < 2)) {
            throw new InvalidRequestException("--also takes two characters or more");
        }
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            CaptureFiles files = given.repeatable(scratch, frontend);
            Replacements replacements = new Replacements();
            SummaryCollector collector;
            Summary before;
            Secrets secrets;
            AddressBook addresses;
            CaptureCopy capture;
            try (OpenSession session = files.open(frontend)) {
                if (session instanceof OpenReplay replay
                        && replay.reader().demoHeader().provenance() == null) {
                    throw new DataAccessException(
                            given.label()
                                    + ": this is the engine's own recording, whose names cannot all be found; only captures and unbunch's recordings can be redacted");
                }
                Pseudonyms pseudonyms =
                        new Pseudonyms(replacements, session.info().startTime());
                also.forEach(pseudonyms::of);
                secrets = new Secrets(replacements, pseudonyms);
                addresses = new AddressBook(pseudonyms);
                capture = new CaptureCopy(addresses, pseudonyms);
                // Pseudonyms and addresses are given out in turn, across all connections.
                collector = new SummaryCollector(session, decoding);
                before = collector.collectSerially(secrets.andThen(capture));
            }
            SessionListener chains = new PerConnection(connection -> new FragmentChains(replacements));
            try (OpenSession session = files.open(frontend)) {
                session.decodeWhile(decoding, chains, () -> true);
            }
            try (OpenSession session = files.open(frontend)) {
                if (session instanceof OpenReplay replay) {
                    RecordingCopy recording = new RecordingCopy(files.files().get(0));
                    recording.survey(replay.reader(), decoding, chains);
                    OutputFile.writeWhole(output, out -> recording.write(replacements, out));
                } else {
                    OutputFile.writeWhole(output, out -> capture.write((OpenCapture) session, replacements, out));
                }
            }
            List<String> caveats = caveats(before, secrets);
            if (Files.isRegularFile(output)) {
                caveats.addAll(compare(before, output, decoding, frontend));
            }
            return new Result(
                    before.total(Counter.HANDSHAKE_PACKETS.key()) + before.total(Counter.DATA_PACKETS.key()),
                    addresses.size(),
                    before.sessions().get(0).recording() != null,
                    before.warnings(),
                    collector.fileWarnings(),
                    caveats,
                    changes(before, capture));
        } catch (IOException e) {
            throw new DataAccessException(given.label(), e);
        }
    }

    /** The same inputs as redacted copies in a folder, under their own file names. */
    public static Inputs of(Inputs inputs, Decoding decoding, List<String> also, Path folder, Frontend frontend) {
        if (!inputs.datasets().isEmpty()) {
            throw new InvalidRequestException(
                    "--redact needs the packets' bytes, which an export does not hold; give the capture itself");
        }
        return inputs.map(frontend, files -> {
            try {
                return files.redacted(folder, frontend, (source, copy) -> {
                    Result result = write(source, decoding, also, copy, frontend);
                    result.fileWarnings.forEach(frontend::warn);
                    result.caveats.forEach(frontend::warn);
                });
            } catch (IOException e) {
                throw new DataAccessException(folder, e);
            }
        });
    }

    private static List<String> caveats(Summary summary, Secrets secrets) {
        List<String> caveats = new ArrayList<>();
        BiConsumer<Long, String> add = (count, text) -> caveats.addAll(count == 0 ? List.of() : List.of(text));
        ToLongFunction<Counter> total = counter -> summary.total(counter.key());
        add.accept(
                secrets.opaqueBlocks,
                UNVOUCHED + Units.count(secrets.opaqueBlocks, "opaque content block")
                        + ": the texts of logins and player states are replaced there, but chat, and ids in other forms, stay; --also TEXT replaces more");
        long broken = total.applyAsLong(Counter.PARTIALS_DROPPED);
        add.accept(
                broken,
                UNVOUCHED + Units.count(broken, "fragment")
                        + " of bunches that the capture does not hold whole: a player state's name and id may stay there; --also TEXT replaces them");
        add.accept(
                secrets.textBlocks,
                UNVOUCHED + Units.count(secrets.textBlocks, "decoded block")
                        + " with other strings, such as chat, which stay; the properties and rpcs tables show them");
        add.accept(
                secrets.unexplainedMessages,
                UNVOUCHED + Units.count(secrets.unexplainedMessages, "control message")
                        + " with parts that the game added: their strings are replaced, but a binary ticket would stay");
        add.accept(
                total.applyAsLong(Counter.ENCRYPTED_PACKETS),
                UNVOUCHED + Units.count(total.applyAsLong(Counter.ENCRYPTED_PACKETS), "encrypted or compressed packet")
                        + ": whoever has the key or the dictionary can read them");
        long unread = secrets.otherBunches
                + total.applyAsLong(Counter.VOICE_BUNCHES)
                + total.applyAsLong(Counter.IRIS_BUNCHES)
                + total.applyAsLong(Counter.DAMAGED_BUNCHES)
                + total.applyAsLong(Counter.DAMAGED_PACKETS);
        add.accept(
                unread,
                UNVOUCHED + Units.count(unread)
                        + " voice, Iris, custom or damaged bunches and packets, which stay but for the known texts");
        long unknown = summary.connections().stream()
                .filter(connection -> connection.loginSteps().stream()
                                .noneMatch(step -> step.name().equals(MessageType.LOGIN.toString()))
                        && connection.playerId() == null
                        && connection.total(Counter.CONTENT_BLOCKS) > 0)
                .count();
        add.accept(
                unknown,
                UNVOUCHED + Units.count(unknown, "connection") + " with no login to learn a name and an id from");
        return caveats;
    }

    private static List<String> changes(Summary summary, CaptureCopy capture) {
        List<String> changes = new ArrayList<>();
        if (capture.blanked() > 0) {
            changes.add("blanked " + Units.count(capture.blanked(), "packet")
                    + " behind the header, since they are cut or damaged and may hold a login");
        }
        if (summary.total(Counter.DECRYPTED_PACKETS.key()) > 0) {
            changes.add("the copy is decrypted: it needs no key, and its packets are shorter");
        }
        return changes;
    }

    private static List<String> compare(Summary before, Path output, Decoding decoding, Frontend frontend) {
        try (OpenSession copy = new CaptureFiles(List.of(output)).open(frontend)) {
            Summary after = new SummaryCollector(copy, decoding).collect();
            boolean decrypted = before.total(Counter.DECRYPTED_PACKETS.key()) > 0;
            String changed = Stream.concat(
                            Stream.of("connections"),
                            Stream.of(Counter.values())
                                    .filter(counter -> !decrypted || !CIPHER_COUNTERS.contains(counter))
                                    .map(Counter::key))
                    .filter(key -> before.total(key) != after.total(key))
                    .map(key -> key + " " + Units.count(before.total(key)) + " to " + Units.count(after.total(key)))
                    .collect(Collectors.joining(", "));
            return changed.isEmpty() ? List.of() : List.of(UNVOUCHED + "the copy's totals, which differ: " + changed);
        }
    }
}

package dev.unbunch.redact;

import static java.util.Objects.requireNonNull;

import dev.unbunch.files.OutputFile;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.ReplayCopier;
import dev.unbunch.session.Connection;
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
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a copy of a session that is fit to share. The session is read three times: for its secrets and what its bunches
 * hold, to put its fragments together, and to be copied. The copy is then searched for the secrets, and its totals compared.
 */
public final class Redaction {
    /** What a decrypted copy has less of. */
    private static final Set<Counter> CIPHER_COUNTERS = EnumSet.of(Counter.BYTES, Counter.DECRYPTED_PACKETS);

    /** How far to go.
     *
     *
     * @param also further texts to replace
     * @param strict whether to blank every payload bit that was not read, and every string in a value
     * @param keepUnreadable whether to keep the packets and bunches that could not be read
     */
    public record Options(List<String> also, boolean strict, boolean keepUnreadable) {
        public Options {
            if (also.stream().anyMatch(text -> text.length() < 2)) {
                throw new InvalidRequestException("--also takes two characters or more");
            } else if (strict && keepUnreadable) {
                throw new InvalidRequestException("--strict blanks what --keep-unreadable keeps; give one of them");
            }
        }
    }

    /**
     * What was written.
     *
     * @param fileWarnings those of decoding the original that are about its files, which the copy does not bring up again
     * @param warnings about the options, and about totals that changed
     */
    public record Result(long packets, Account account, List<String> fileWarnings, List<String> warnings) {}

    private final CaptureFiles files;
    private final Decoding decoding;
    private final Frontend frontend;
    private final Replacements replacements = new Replacements();
    private final Pseudonyms pseudonyms;
    private final AddressBook addresses;
    private final ControlScrubber control;
    private final PersonalValues values;
    private final CleanBunches bunches;
    private final PacketScrubber packets;
    private final CaptureCopy capture;
    private final Account.Builder account;

    /** Set if the session is a recording. */
    private @Nullable Profile recorded;

    private Redaction(CaptureFiles files, Decoding decoding, Options options, Frontend frontend, long seed) {
        this.files = files;
        this.decoding = decoding;
        this.frontend = frontend;
        pseudonyms = new Pseudonyms(replacements, seed);
        options.also.forEach(pseudonyms::of);
        addresses = new AddressBook(pseudonyms);
        control = new ControlScrubber(pseudonyms);
        values = new PersonalValues(pseudonyms);
        bunches = new CleanBunches(options, replacements, control, pseudonyms);
        packets = new PacketScrubber(options.keepUnreadable, replacements, bunches);
        capture = new CaptureCopy(addresses, pseudonyms, control);
        account = new Account.Builder(options);
    }

    public static Result write(CaptureFiles given, Decoding decoding, Options options, Path output, Frontend frontend) {
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            CaptureFiles files = given.repeatable(scratch, frontend);
            Redaction redaction;
            SummaryCollector collector;
            Summary before;
            try (OpenSession session = files.open(frontend)) {
                if (session instanceof OpenReplay replay) {
                    RecordingCopy.check(replay, given.label());
                }
                redaction = new Redaction(
                        files, decoding, options, frontend, session.info().startTime());
                collector = new SummaryCollector(session, decoding);
                // Pseudonyms and addresses are given out in turn, across all connections.
                before = collector.collectSerially(redaction.learner(session));
            }
            redaction.decodeCheckpoints(redaction.values.andThen(redaction.bunches));
            redaction.assembleFragments();

            Path draft = scratch.path().resolve("copy");
            OutputFile.writeWhole(draft, redaction::copy);
            Summary after = redaction.search(draft, given.label());
            OutputFile.writeWhole(output, out -> Files.copy(draft, out));
            return new Result(
                    before.total(Counter.HANDSHAKE_PACKETS.key()) + before.total(Counter.DATA_PACKETS.key()),
                    redaction.account(before),
                    collector.fileWarnings(),
                    redaction.warnings(options, before, after));
        } catch (IOException e) {
            throw new DataAccessException(given.label(), e);
        }
    }

    /** The same inputs as redacted copies in a folder, under their own file names. */
    public static Inputs of(Inputs inputs, Decoding decoding, Options options, Path folder, Frontend frontend) {
        if (!inputs.datasets().isEmpty()) {
            throw new InvalidRequestException(
                    "--redact needs the packets' bytes, which an export does not hold; give the capture itself");
        }
        return inputs.map(frontend, files -> {
            try {
                return files.redacted(folder, frontend, (source, copy) -> {
                    Result result = write(source, decoding, options, copy, frontend);
                    result.fileWarnings.forEach(frontend::warn);
                    result.account.risks().forEach(risk -> frontend.warn("redaction keeps " + risk));
                    result.warnings.forEach(frontend::warn);
                });
            } catch (IOException e) {
                throw new DataAccessException(folder, e);
            }
        });
    }

    private SessionListener learner(OpenSession session) {
        SessionListener recordedProfile = new SessionListener() {
            @Override
            public void connectionEnded(Connection connection) {
                recorded = connection.profile();
            }
        };
        return values.andThen(bunches)
                .andThen(bunches.iris)
                .andThen(session instanceof OpenReplay ? recordedProfile : capture);
    }

    private void decodeCheckpoints(SessionListener listener) throws IOException {
        if (recorded != null) {
            try (OpenSession session = files.open(frontend)) {
                RecordingCopy.decodeCheckpoints(((OpenReplay) session).reader(), decoding, listener);
            }
        }
    }

    private void assembleFragments() throws IOException {
        SessionListener chains = new PerConnection(connection -> new FragmentChains(bunches::noteWhole));
        try (OpenSession session = files.open(frontend)) {
            session.decodeWhile(decoding, chains, () -> true);
        }
        decodeCheckpoints(chains);
    }

    private void copy(OutputStream out) throws IOException {
        try (OpenSession session = files.open(frontend)) {
            if (session instanceof OpenReplay replay) {
                ReplayCopier copier = new ReplayCopier(
                        replay.reader(),
                        new RecordingCopy(
                                replay.reader().demoHeader(),
                                requireNonNull(recorded),
                                packets,
                                bunches,
                                replacements));
                copier.copy(out);
                account.recording(replay.reader().fileHeader(), copier);
            } else {
                capture.write((OpenCapture) session, packets, replacements, out);
                account.capture(addresses.size());
            }
        }
    }

    /** Fails if the copy holds a secret. Returns its summary. */
    private Summary search(Path copy, String label) throws IOException {
        LeakSearch search = new LeakSearch(replacements, label);
        CaptureFiles written = new CaptureFiles(List.of(copy));
        try (OpenSession session = written.open(frontend)) {
            if (session instanceof OpenReplay replay) {
                search.searchChunks(replay.reader());
            } else {
                search.searchFrames((OpenCapture) session);
            }
        }
        if (recorded != null) {
            try (OpenSession session = written.open(frontend)) {
                RecordingCopy.decodeCheckpoints(((OpenReplay) session).reader(), decoding, search);
            }
        }
        try (OpenSession session = written.open(frontend)) {
            return new SummaryCollector(session, decoding).collectSerially(search);
        }
    }

    private Account account(Summary before) {
        return account.build(before, pseudonyms.count() - addresses.size(), values, control, bunches, packets);
    }

    private List<String> warnings(Options options, Summary before, Summary after) {
        List<String> warnings = new ArrayList<>();
        for (String text : options.also) {
            if (!replacements.hasMatched(text)) {
                warnings.add("--also '" + text + "' matched nothing; check its spelling and its capitals");
            }
        }
        if (options.keepUnreadable && packets.unreadable + bunches.undelivered > 0) {
            warnings.add(
                    "--keep-unreadable kept bytes that may hold a login in plain text; give this copy only to people who may see that");
        }
        boolean decrypted = before.total(Counter.DECRYPTED_PACKETS.key()) > 0;
        String changed = Stream.concat(
                        Stream.of("connections"),
                        Stream.of(Counter.values())
                                .filter(counter -> !decrypted || !CIPHER_COUNTERS.contains(counter))
                                // Moves that were told by their shape lie in bits that were not read.
                                .filter(counter -> !options.strict || !Counter.MOVEMENT.contains(counter))
                                .map(Counter::key))
                .filter(key -> before.total(key) != after.total(key))
                .map(key -> key + " " + Units.count(before.total(key)) + " to " + Units.count(after.total(key)))
                .collect(Collectors.joining(", "));
        if (!changed.isEmpty()) {
            warnings.add("the copy's totals differ from the original's: " + changed);
        }
        return warnings;
    }
}

package dev.unbunch.summary;

import dev.unbunch.diagnose.Diagnoser;
import dev.unbunch.diagnose.FindingCount;
import dev.unbunch.diagnose.Overrides;
import dev.unbunch.merge.Analysis;
import dev.unbunch.obstacle.Sighting;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.CaptureAdvice;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.OpenSession;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decodes a session into its {@link Summary} and its diagnosis. */
public final class SummaryCollector {
    private final OpenSession source;
    private final Decoding decoding;
    private final Diagnoser diagnosis;
    private final SessionTally tally = new SessionTally();
    private final SessionTally inWindow;
    private List<String> fileWarnings = List.of();
    private List<ObstacleSummary> obstacles = List.of();

    public SummaryCollector(OpenSession source, Decoding decoding) {
        this(source, decoding, Overrides.NONE);
    }

    public SummaryCollector(OpenSession source, Decoding decoding, Overrides limits) {
        diagnosis = new Diagnoser(source.info(), limits);
        inWindow = source.info().window().coversAll() ? tally : new SessionTally();
        this.source = source;
        this.decoding = decoding;
    }

    public Summary collect() {
        return finish(source.decode(decoding, analysis()));
    }

    /** Runs {@code other} in the same pass. */
    public Summary collect(Analysis other) {
        return finish(source.decode(decoding, analysis().and(other)));
    }

    /** The same on one thread, for a listener that follows all connections together. */
    public Summary collectSerially(SessionListener other) {
        return finish(source.decodeWhile(decoding, analysis().listener().andThen(other), () -> true));
    }

    private Analysis analysis() {
        SessionInfo info = source.info();
        Analysis counting = (connection, session) -> {
            if (!info.window().coversAll()) {
                connection.countWithin(info.window().from(info.startTime()));
            }
            return new ConnectionTally(info, decoding, session, tally, inWindow);
        };
        return counting.and(diagnosis);
    }

    /** The findings and journeys, once it has collected. */
    public Diagnoser diagnosis() {
        return diagnosis;
    }

    /** Those of the summary's warnings that are about the files, such as a cut end, and not about the traffic. */
    public List<String> fileWarnings() {
        return fileWarnings;
    }

    private Summary finish(OpenSession.Outcome outcome) {
        diagnosis.finish(outcome.endTime());
        boolean nothingRead = tally.totals().getOrDefault(Counter.BYTES.key(), 0L) == 0;
        List<Sighting> sightings = nothingRead ? outcome.sightings() : List.of();
        if (nothingRead) {
            diagnosis.reportNothingRead(sightings);
        }
        obstacles = ObstacleSummary.of(tally.connections(), sightings);
        fileWarnings = outcome.warnings();
        Summary summary = summarise(outcome, outcome.totals(), tally, new ArrayList<>(fileWarnings));
        Warnings warnings = new Warnings(summary);
        if (outcome.frames() != null) {
            CaptureAdvice advice = CaptureAdvice.of(source.info().tool(), outcome.frames());
            warnings.aboutCapture(outcome.frames(), advice, outcome.evictedConnections(), decoding.keys());
            warnings.aboutConnections(advice);
            warnings.aboutObstacles();
        }
        FirstDamage first = tally.firstDamage();
        warnings.aboutDamage(first.packet(), first.bunch(), decoding.profile());
        warnings.aboutSchema(first.block(), tally.misfits);
        warnings.aboutFallbacks(tally.misfits.fallbacks.values(), decoding.profile());
        if (source.info().window().coversAll()) {
            return summary;
        }
        Summary part = summarise(outcome, outcome.totalsInWindow(), inWindow, summary.warnings());
        warnings.aboutWindow(part);
        return part;
    }

    private Summary summarise(
            OpenSession.Outcome outcome, Map<String, Long> ofFiles, SessionTally counted, List<String> warnings) {
        Map<String, Long> totals = new LinkedHashMap<>(ofFiles);
        totals.putAll(counted.totals());
        SessionInfo info = source.info();
        return new Summary(
                Dataset.VERSION,
                List.of(new Summary.Session(
                        info.id(),
                        info.files(),
                        info.start().toString(),
                        Math.max(0, info.seconds(outcome.endTime())),
                        info.recording())),
                totals,
                counted.connections(),
                counted.classes(),
                counted.topActors(),
                FindingCount.of(diagnosis.findings()),
                obstacles,
                warnings,
                info.window().coversAll() ? null : info.window());
    }
}

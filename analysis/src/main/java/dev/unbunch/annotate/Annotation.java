package dev.unbunch.annotate;

import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapngCopy;
import dev.unbunch.diagnose.Finding;
import dev.unbunch.dissect.AllPackets;
import dev.unbunch.dissect.PacketTree;
import dev.unbunch.files.OutputFile;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.ip.FrameDecoder;
import dev.unbunch.net.Datagram;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.OpenReplay;
import dev.unbunch.source.OpenSession;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Frontend;
import dev.unbunch.task.InvalidRequestException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a copy of a capture with what was decoded in its packets' comments. The capture is decoded first, since a
 * finding is known only at the end, and is then read again to be copied.
 */
public final class Annotation implements PcapngCopy.Commenter {
    /** What was written. */
    public record Result(long frames, long packets, long findings, Summary summary) {}

    private final AllPackets trees;
    private final Map<Long, List<Finding>> findings = new HashMap<>();
    private final FrameDecoder frames = new FrameDecoder();
    private final RecentDatagrams decoded = new RecentDatagrams();
    private final boolean forPlugin;

    /** Those that name no packet. They stand on the first. */
    private final List<Finding> general = new ArrayList<>();

    private long packets;

    private Annotation(AllPackets trees, List<Finding> found, boolean forPlugin) {
        this.trees = trees;
        this.forPlugin = forPlugin;
        for (Finding finding : found.stream().sorted(Finding.WORST_FIRST).toList()) {
            if (finding.packetNumbers().isEmpty()) {
                general.add(finding);
            }
            finding.packetNumbers().stream()
                    .distinct()
                    .forEach(number -> findings.computeIfAbsent(number, unused -> new ArrayList<>())
                            .add(finding));
        }
    }

    /** Without {@code forPlugin}, only the comments that people read are written. */
    public static Result write(
            CaptureFiles given, Decoding decoding, boolean forPlugin, Path output, Frontend frontend) {
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            CaptureFiles files = given.repeatable(scratch, frontend);
            try (OpenSession session = files.openAs(given, frontend);
                    AllPackets trees = new AllPackets(session.info())) {
                if (session instanceof OpenReplay) {
                    throw new InvalidRequestException(
                            given.label()
                                    + " is a recording, which holds no network frames for Wireshark to open; 'unbunch show' prints its packets");
                }
                SummaryCollector collector = new SummaryCollector(session, decoding);
                Summary summary = collector.collect(trees);
                List<Finding> findings = collector.diagnosis().findings();
                Annotation annotation = new Annotation(trees, findings, forPlugin);
                OutputFile.writeWhole(output, out -> files.copy(annotation, out, frontend));
                return new Result(
                        annotation.frames.counts().frames(),
                        annotation.packets,
                        findings.size() - annotation.general.size(),
                        summary);
            }
        } catch (IOException e) {
            throw new DataAccessException(given.label(), e);
        }
    }

    @Override
    public boolean replaces(String comment) {
        return Comments.isOurs(comment);
    }

    @Override
    public List<String> commentsOn(Frame frame) throws IOException {
        long duplicates = frames.counts().tapDuplicates();
        List<Datagram> datagrams = new ArrayList<>();
        for (Datagram datagram = frames.decode(frame); datagram != null; datagram = frames.next(frame)) {
            datagrams.add(datagram);
        }
        long number = frames.counts().frames();
        List<PacketTree> here = trees.nextNumber() == number ? trees.next() : List.of();
        packets += here.size();
        if (!here.isEmpty()) {
            datagrams.forEach(decoded::add);
        }
        boolean secondCopy = here.isEmpty()
                && (frames.counts().tapDuplicates() > duplicates
                        || datagrams.stream().anyMatch(decoded::contains));

        List<Finding> found = new ArrayList<>(findings.getOrDefault(number, List.of()));
        if (frame.isPacket()) {
            found.addAll(general);
            general.clear();
        }
        List<String> comments = Comments.forPeople(here, found, secondCopy);
        if (forPlugin && !comments.isEmpty()) {
            comments.addAll(Comments.forPlugin(new TreeCarrier(frame, datagrams).write(here, found, secondCopy)));
        }
        return comments;
    }
}

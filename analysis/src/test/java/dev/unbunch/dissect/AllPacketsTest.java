package dev.unbunch.dissect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.samples.Samples;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.OpenSession;
import dev.unbunch.summary.SummaryCollector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AllPacketsTest {
    @Test
    void treesAreInFrameOrderWhateverTheThreadsAndWhereverTheyWaited(@TempDir Path folder) throws IOException {
        Path capture = Samples.clones(Samples.fixture("ue5.5.pcap"), 3, folder.resolve("three.pcap"));
        List<PacketTree> inMemory = new ArrayList<>();
        Samples.session(capture).forEachPacket(inMemory::add);
        assertEquals(
                LongStream.rangeClosed(1, Samples.rows(capture, "packets").size())
                        .boxed()
                        .toList(),
                inMemory.stream().map(PacketTree::number).toList());
        assertTrue(inMemory.stream().anyMatch(tree -> tree.sections().size() > 1));

        List<PacketTree> fromDisk = new ArrayList<>();
        try (OpenSession session = new CaptureFiles(List.of(capture)).open(Samples.frontend(3, warning -> {}));
                AllPackets trees = new AllPackets(session.info(), 2000)) {
            new SummaryCollector(session, Samples.INFER).collect(trees);
            while (trees.nextNumber() != Long.MAX_VALUE) {
                fromDisk.addAll(trees.next());
            }
        }
        assertEquals(inMemory, fromDisk);
    }
}

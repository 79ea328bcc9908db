package dev.unbunch.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.MergedCapture;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.ip.LinkType;
import dev.unbunch.session.Actor;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureFileTest {
    @TempDir
    Path folder;

    static List<Frame> frames() throws IOException {
        List<Frame> frames = new ArrayList<>();
        try (CaptureReader reader =
                CaptureReader.open(Path.of(System.getProperty("unbunch.root"), "fixtures", "ue4.27.pcap"))) {
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                frames.add(frame.copy());
            }
        }
        return frames;
    }

    private List<Path> writeRing(CaptureFile.Ring ring) throws IOException {
        CaptureDecoder decoder = new CaptureDecoder(new ProfileChoice.Infer(), new SessionListener() {});
        try (CaptureFile file = new CaptureFile(folder.resolve("ring.pcapng"), ring, true, LinkType.RAW, "test")) {
            long drops = 0;
            for (Frame frame : frames()) {
                file.write(frame, () -> Optional.of(decoder.carriedStates()));
                file.writeDrops(frame.time(), ++drops, 0);
                decoder.accept(frame);
            }
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    /** The player, the engine and each actor's class, then the drops. */
    private static List<String> read(List<Path> files) throws IOException {
        List<String> seen = new ArrayList<>();
        try (MergedCapture capture = new MergedCapture(files.stream()
                .map(file -> new MergedCapture.Part(() -> CaptureReader.open(file), true, 0))
                .toList())) {
            new CaptureDecoder(new ProfileChoice.Infer(), new SessionListener() {
                        @Override
                        public void actorOpened(Connection connection, Actor actor) {
                            seen.add(connection.login().player() + " "
                                    + connection.profile().release().name() + " " + actor.className());
                        }
                    })
                    .decode(capture);
            seen.add(capture.reportedDrops() + " drops");
        }
        return seen;
    }

    private static List<String> expected(int drops) {
        return List.of(
                "Tester 4.27 YardPlayerController", "Tester 4.27 YardPawn", "Tester 4.27 YardCrate", drops + " drops");
    }

    @Test
    void aRingKeepsClassNamesWholeAndWithoutItsFirstFile() throws IOException {
        List<Path> files = writeRing(new CaptureFile.Ring(0, 200_000_000, 0));
        assertEquals(3, files.size());
        assertEquals(expected(frames().size()), read(files));
        assertEquals(expected(frames().size() - 20), read(files.subList(1, 3)));
        assertEquals(expected(frames().size() - 40), read(files.subList(2, 3)));
        assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(files.get(0))));
    }

    @Test
    void theStoredSampleOfCarriedStateOpensWhole() throws IOException {
        assertEquals(
                expected(0).subList(0, 3),
                read(List.of(Path.of(System.getProperty("unbunch.root"), "fixtures", "ring-v1.pcapng")))
                        .subList(0, 3));
    }

    @Test
    void aLinkIsWrittenThroughAndKept() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), target);
        try (CaptureFile file = new CaptureFile(link, CaptureFile.Ring.NONE, true, LinkType.RAW, "test")) {
            file.begin();
        }
        assertTrue(Files.isSymbolicLink(link));
        assertEquals(List.of("0 drops"), read(List.of(target)));
    }

    @Test
    void aReaderThatStopsReadingHoldsNothingUp() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        OutputStream stalled = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                try {
                    release.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        LineQueue lines = new LineQueue(new Console(InputStream.nullInputStream(), stalled, err, false, false));
        IntStream.range(0, 100_000).forEach(i -> lines.add("line " + i));
        lines.finish(() -> true);
        release.countDown();
        assertTrue(err.toString(UTF_8).contains("were not printed"));
    }

    @Test
    void aRingBySizeKeepsItsNewestFilesAndIsNotOverwritten() throws IOException {
        CaptureFile.Ring ring = new CaptureFile.Ring(1000, 0, 2);
        List<Path> files = writeRing(ring);
        assertEquals(2, files.size());
        assertEquals(expected(0).subList(0, 3), read(files).subList(0, 3));
        assertThrows(
                CommandException.class,
                () -> new CaptureFile(folder.resolve("ring.pcapng"), ring, false, LinkType.RAW, "test"));
    }

    @Test
    void anEarlierFileStaysUntilThereIsSomethingToReplaceItWith() throws IOException {
        Path good = Files.writeString(folder.resolve("good.pcapng"), "good");
        new CaptureFile(good, CaptureFile.Ring.NONE, true, LinkType.RAW, "test").close();
        assertEquals("good", Files.readString(good));
        try (CaptureFile file = new CaptureFile(good, CaptureFile.Ring.NONE, true, LinkType.RAW, "test")) {
            new DatagramLog(file).finish();
        }
        assertEquals('\n', Files.readAllBytes(good)[0]);
    }

    /** A folder with content cannot be removed, like a file that another program has open on Windows. */
    @Test
    void aRingGoesOnPastAFileThatIsHeldAndRemovesItLater() throws IOException {
        Path oldest = folder.resolve("ring_00001.pcapng");
        List<Frame> frames = frames();
        try (CaptureFile file = new CaptureFile(
                folder.resolve("ring.pcapng"), new CaptureFile.Ring(1, 0, 2), true, LinkType.RAW, "test")) {
            file.write(frames.get(0), Optional::empty);
            Files.delete(oldest);
            Path hold = Files.createDirectories(oldest.resolve("hold"));
            for (Frame frame : frames.subList(1, 5)) {
                file.write(frame, Optional::empty);
            }
            assertEquals(oldest, file.oldestOverdue());
            assertEquals(List.of("ring_00001.pcapng", "ring_00004.pcapng", "ring_00005.pcapng"), names());

            Files.delete(hold);
            file.write(frames.get(5), Optional::empty);
            assertEquals(List.of("ring_00005.pcapng", "ring_00006.pcapng"), names());
        }
    }

    @Test
    void onlyFilesThatAreKeptAreSaidToLackTheStates() throws IOException {
        try (CaptureFile file = new CaptureFile(
                folder.resolve("ring.pcapng"), new CaptureFile.Ring(1, 0, 2), true, LinkType.RAW, "test")) {
            for (boolean known : List.of(true, false, true, true, false)) {
                file.write(frames().get(0), () -> known ? Optional.of(List.of()) : Optional.empty());
            }
            assertEquals(List.of(folder.resolve("ring_00005.pcapng")), file.withoutStates());
        }
    }

    private List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}

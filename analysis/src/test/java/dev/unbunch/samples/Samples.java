package dev.unbunch.samples;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unbunch.analysis.Session;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapWriter;
import dev.unbunch.export.ExportFolder;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.ip.FrameDecoder;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.OpenSession;
import dev.unbunch.task.Frontend;
import dev.unbunch.testing.Match;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Captures for tests, and short ways to ask about them. */
public final class Samples {
    public static final Path ROOT =
            Path.of(System.getProperty("unbunch.root")).toAbsolutePath().normalize();
    public static final Profile PROFILE = Profile.engine("5.5");
    public static final Decoding INFER = Decoding.of(new ProfileChoice.Infer());
    public static final long SECOND = 1_000_000_000L;

    public static final Frontend QUIET = frontend(1, warning -> {});

    private Samples() {}

    public static Frontend frontend(int threads, Consumer<String> warnings) {
        return new Frontend() {
            @Override
            public void warn(String warning) {
                warnings.accept(warning);
            }

            @Override
            public int threads() {
                return threads;
            }
        };
    }

    public static Path fixture(String name) {
        return ROOT.resolve("fixtures").resolve(name);
    }

    /** A file of the corpus of real captures. The calling test is skipped if there is no corpus. */
    public static Path corpus(String name) {
        String folder = System.getenv("UNBUNCH_CORPUS");
        assumeTrue(folder != null && !folder.isEmpty(), "UNBUNCH_CORPUS is not set");
        return ROOT.resolve(folder).resolve(name);
    }

    /** The script of one of several clients of a server, counted from 0. Each starts a millisecond after the last. */
    public static Match client(int number) {
        Match match = new Match(PROFILE, 6000 + number, 500);
        match.client = Match.CLIENT.withPort(50_000 + number);
        match.time += number * 1_000_000L;
        return match;
    }

    /** The scripts as one capture, merged by time. */
    public static Path write(Path file, Match... matches) {
        return write(
                file,
                Stream.of(matches)
                        .flatMap(match -> match.datagrams.stream())
                        .sorted(Comparator.comparingLong(Datagram::time)));
    }

    private static Path write(Path file, Stream<Datagram> datagrams) {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            PcapWriter writer = new PcapWriter(out, ByteOrder.LITTLE_ENDIAN, LinkType.RAW);
            FrameEncoder encoder = new FrameEncoder();
            for (Iterator<Datagram> each = datagrams.iterator(); each.hasNext(); ) {
                writer.write(encoder.encode(each.next()));
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A capture in which many clients do at the same times what the one client of another did. */
    public static Path clones(Path capture, int clients, Path output) throws IOException {
        List<Datagram> original = new ArrayList<>();
        try (CaptureReader reader = CaptureReader.open(capture)) {
            FrameDecoder decoder = new FrameDecoder();
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                Stream.ofNullable(decoder.decode(frame)).map(Datagram::copy).forEach(original::add);
            }
        }
        Endpoint server = original.get(0).destination();
        return write(
                output,
                original.stream()
                        .flatMap(datagram -> IntStream.range(0, clients).mapToObj(i -> {
                            Endpoint client = Endpoint.ipv4(0x0A000001 + i, 50_000);
                            boolean down = datagram.source().equals(server);
                            return new Datagram(
                                    0,
                                    datagram.time(),
                                    down ? server : client,
                                    down ? client : server,
                                    datagram.payload());
                        })));
    }

    public static Session session(Path file) {
        return Session.of(file).withWarnings(warning -> {});
    }

    public static List<Map<String, Object>> rows(Path file, String table) {
        List<Map<String, Object>> rows = new ArrayList<>();
        session(file).forEachRow(table, rows::add);
        return rows;
    }

    /** Exports a capture into a folder of its own. */
    public static Path export(Path capture, Path folder, Dataset.Format format) throws IOException {
        try (ExportFolder export = new ExportFolder(folder, format, false, false, true);
                OpenSession source = new CaptureFiles(List.of(capture)).open(QUIET)) {
            export.commit(export.writer().write(source, INFER));
        }
        return folder;
    }
}

package dev.unbunch.cli;

import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapWriter;
import dev.unbunch.capture.PcapngWriter;
import dev.unbunch.cipher.Keys;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.ip.FrameDecoder;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionListener;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Captures made for a test. */
public final class Captures {
    static final Profile PROFILE = Profile.engine("5.5");

    private Captures() {}

    static Path write(Path file, List<Datagram> datagrams) {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            PcapWriter writer = new PcapWriter(out, ByteOrder.LITTLE_ENDIAN, LinkType.RAW);
            FrameEncoder encoder = new FrameEncoder();
            for (Datagram datagram : datagrams) {
                writer.write(encoder.encode(datagram));
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Datagram> read(Path capture) throws IOException {
        List<Datagram> datagrams = new ArrayList<>();
        try (CaptureReader reader = CaptureReader.open(capture)) {
            FrameDecoder decoder = new FrameDecoder();
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                Stream.ofNullable(decoder.decode(frame)).map(Datagram::copy).forEach(datagrams::add);
            }
        }
        return datagrams;
    }

    /** A match of the practice server, with that percentage of loss before the tap. */
    static Path match(Path file, Scenario scenario, int players, int seconds, int loss, long seed) {
        NetEmulation network = new NetEmulation(loss == 0 ? 0 : 20, 0, loss, 0, false);
        return write(
                file,
                new SimulatedMatch(PROFILE, scenario, network, seed).play(players, seconds * ArenaGame.TICK_RATE));
    }

    /** The file that a ring would have started after {@code earlier} datagrams, with those of the rest that are wanted. */
    static Path laterFile(Path file, List<Datagram> datagrams, int earlier, Keys keys, Predicate<Datagram> wanted)
            throws IOException {
        CaptureDecoder decoder = new CaptureDecoder(
                new Decoding(new ProfileChoice.Infer(), ArenaClasses::schemaOf, keys), SessionListener.NONE);
        datagrams.subList(0, earlier).forEach(decoder.session()::accept);
        try (OutputStream out = Files.newOutputStream(file)) {
            PcapngWriter writer = new PcapngWriter(out, ByteOrder.LITTLE_ENDIAN);
            int link = writer.addInterface(LinkType.RAW, "test");
            for (byte[] state : decoder.carriedStates()) {
                writer.writeCarriedState(datagrams.get(earlier).time(), state);
            }
            FrameEncoder encoder = new FrameEncoder();
            for (Datagram datagram :
                    datagrams.stream().skip(earlier).filter(wanted).toList()) {
                writer.write(link, encoder.encode(datagram));
            }
        }
        return file;
    }
}

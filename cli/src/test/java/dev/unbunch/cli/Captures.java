package dev.unbunch.cli;

import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.capture.PcapWriter;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.profile.Profile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Captures made for a test. */
final class Captures {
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

    /** A match of the practice server, with that percentage of loss before the tap. */
    static Path match(Path file, Scenario scenario, int players, int seconds, int loss, long seed) {
        NetEmulation network = new NetEmulation(loss == 0 ? 0 : 20, 0, loss, 0, false);
        return write(
                file,
                new SimulatedMatch(PROFILE, scenario, network, seed).play(players, seconds * ArenaGame.TICK_RATE));
    }
}

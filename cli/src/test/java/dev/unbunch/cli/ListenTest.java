package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.Scenario;
import dev.unbunch.control.UniqueId;
import dev.unbunch.demo.Playback;
import dev.unbunch.demo.PlaybackServer;
import dev.unbunch.driver.ClientDriver;
import dev.unbunch.driver.ClientLogin;
import dev.unbunch.driver.ConnectionListener;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.ServerDriver;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.ReplayReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A recording played to a live client, on a virtual network. */
class ListenTest {
    @TempDir
    Path folder;

    /** Joins the playback of a capture, and returns the capture of that. */
    private Path watch(Path capture, NetEmulation emulation, double speed) throws IOException {
        Path recording = folder.resolve("played.replay");
        Run.of("record", capture, "-o", recording).succeeded();
        Playback.Source source = () -> new ReplayReader(Files.newInputStream(recording), "played");
        DemoHeader header;
        try (ReplayReader reader = source.open()) {
            header = reader.demoHeader();
        }
        VirtualNetwork network = new VirtualNetwork(emulation, 1);
        PlaybackServer playback = new PlaybackServer(
                source,
                header,
                ArenaClasses.SCHEMA,
                new PlaybackServer.Span(0, Double.POSITIVE_INFINITY, speed),
                line -> {});
        Profile profile = header.provenance().wire();
        network.attach(
                VirtualNetwork.SERVER,
                new ServerDriver(
                        DriverSettings.stock(profile, header.checksum()),
                        ServerDriver.Purpose.GAME,
                        playback,
                        network.outlet(() -> VirtualNetwork.SERVER),
                        new Random(1),
                        network.now),
                () -> playback.tick(network.now));
        ClientLogin login = ClientLogin.player("?Name=Viewer", UniqueId.EMPTY);
        ClientDriver client = new ClientDriver(
                DriverSettings.stock(profile, 0),
                VirtualNetwork.SERVER,
                login,
                new ConnectionListener() {},
                network.outlet(() -> VirtualNetwork.client(1)),
                new Random(2));
        client.adoptChecksum();
        network.attach(VirtualNetwork.client(1), client, () -> {});
        network.runUntil(() -> playback.isDone() && client.isFinished());
        assertEquals(Run.summary(capture).at("/connections/0/map").asText(), login.map());
        return Captures.write(folder.resolve("watched.pcap"), network.tapped);
    }

    @ParameterizedTest
    @CsvSource({"lyra-ue5.pcap,0,1", "spellbreak-ue4.pcap,0,Infinity", "spellbreak-ue4.pcap,20,1"})
    void aClientGetsTheActorsOfARealCapture(String name, int loss, double speed) throws IOException {
        assertSameActors(Run.corpus("captures/" + name), loss, speed);
    }

    @Test
    void aClientGetsTheActorsOfAMatch() throws IOException {
        assertSameActors(Captures.match(folder.resolve("match.pcap"), Scenario.ARENA, 1, 10, 10, 1), 0, 4);
    }

    private void assertSameActors(Path capture, int loss, double speed) throws IOException {
        String actors = "SELECT guid, channel, x, y, z, close_reason, path FROM actors ORDER BY ALL";
        assertEquals(
                Run.rows(capture, actors),
                Run.rows(watch(capture, new NetEmulation(0, 0, loss, 0, false), speed), actors));
    }
}

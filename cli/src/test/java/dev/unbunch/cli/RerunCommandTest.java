package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.control.UniqueId;
import dev.unbunch.demo.PlaybackServer;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.ServerDriver;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.loadtest.Logins;
import dev.unbunch.loadtest.Scripts;
import dev.unbunch.record.Playable;
import dev.unbunch.rerun.ClientScript;
import dev.unbunch.rerun.Pace;
import dev.unbunch.rerun.RerunClient;
import dev.unbunch.rerun.RerunTally;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Actor;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.terminal.Console;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RerunCommandTest {
    private static final ControlMessage RECORDED = ControlMessage.of(
            MessageType.LOGIN, "0", "?name=Amber?Ticket=old", new UniqueId(3, "", "0099", true), "NULL");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "captures/encrypted-ue5.pcap,is encrypted",
        "resaved/mid-session.pcap,starts mid-session",
        "replays/shootergame-ue4.23.replay,the engine's own recording"
    })
    void whatCannotBeRerunIsRefusedWithTheReason(String file, String reason) {
        Run.of("rerun", Run.corpus(file), "--to", "127.0.0.1:9").assertFails(3, reason);
    }

    @Test
    void aCrowdTowardAnotherMachineNeedsItsOwnersWord() {
        // The check comes before the file is opened, so nothing could be sent even if it failed.
        Run.of("rerun", folder.resolve("absent.pcap"), "--to", "192.0.2.1:7777", "--clients", 2)
                .assertFails(2, "--i-own-this-server");
    }

    private static String login(Logins logins, int client, int copy) {
        ControlMessage message = logins.of(RECORDED, client, copy);
        return message.text("url") + " " + message.text("unique_id");
    }

    @Test
    void clonesGetDistinctIdentities() {
        assertEquals("?name=Amber?Ticket=old STEAM:0099", login(new Logins(Map.of(), null, List.of()), 1, 0));
        assertEquals("?Name=Amber-2?Ticket=old STEAM:0100", login(new Logins(Map.of(), null, List.of()), 2, 1));
        assertEquals(
                "?Name=Q-3?Ticket=old NULL:me-3", login(new Logins(Map.of("Name", "Q"), "null:me", List.of()), 2, 0));
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,','", "UTF-16LE,;", "UTF-16LE,'\t'"})
    void credentialsAreReadAsSpreadsheetsSaveThem(String charset, String separator) throws IOException {
        Path file = Files.writeString(
                folder.resolve("players.csv"),
                "\uFEFFName|ID|Ticket\r\n\r\nZoë |77|\"a b\"\r\n".replace("|", separator),
                Charset.forName(charset));
        assertEquals(
                "?Name=Zoë?Ticket=a b STEAM:77", login(new Logins(Map.of(), null, Logins.readCredentials(file)), 0, 0));
    }

    @Test
    void aRealClientsBunchesArriveBitForBitOnTheMatchingChannels() throws Exception {
        Path capture = Run.corpus("captures/spellbreak-ue4.pcap");
        Console console = Console.silent();
        Decoding decoding = Decoding.of(new ProfileChoice.Infer());
        CaptureFiles files = new CaptureFiles(List.of(capture));
        ClientScript script = Scripts.read(files, decoding, null, null, console).get(0);
        VirtualNetwork network = new VirtualNetwork(new NetEmulation(10, 0, 0, 0, false), 1);
        try (Playable recording = new Playable(files, decoding, null, console)) {
            PlaybackServer playback = new PlaybackServer(
                    recording,
                    recording.header(),
                    Schema.EMPTY,
                    new PlaybackServer.Span(0, Double.POSITIVE_INFINITY, 1),
                    line -> {});
            DriverSettings settings = DriverSettings.stock(
                    recording.header().provenance().wire(), recording.header().checksum());
            network.attach(
                    VirtualNetwork.SERVER,
                    new ServerDriver(
                            settings,
                            ServerDriver.Purpose.GAME,
                            playback,
                            network.outlet(() -> VirtualNetwork.SERVER),
                            new Random(1),
                            network.now),
                    () -> playback.tick(network.now));
            RerunClient client = new RerunClient(
                    script,
                    script.login(),
                    false,
                    new Pace(1, 1, 10 * DriverSettings.SECOND),
                    VirtualNetwork.SERVER,
                    network.outlet(() -> VirtualNetwork.client(1)),
                    new Random(2),
                    new RerunTally());
            network.attach(
                    VirtualNetwork.client(1),
                    client,
                    (from, payload) -> client.receive(from, payload, network.now),
                    () -> client.tick(network.now));
            network.runUntil(client::isFinished);
        }
        assertEquals(363, clientBunches(capture).size());
        assertEquals(
                clientBunches(capture), clientBunches(Captures.write(folder.resolve("again.pcap"), network.tapped)));
    }

    private static List<String> clientBunches(Path capture) throws IOException {
        List<String> bunches = new ArrayList<>();
        try (CaptureReader reader = CaptureReader.open(capture)) {
            new CaptureDecoder(new ProfileChoice.Infer(), new SessionListener() {
                        @Override
                        public void actorBunch(
                                Connection connection, Arrival arrival, Actor actor, Bunch bunch, ActorBunch content) {
                            if (!arrival.direction().fromServer()) {
                                bunches.add(actor.className() + " " + bunch.isReliable() + " " + bunch.payload());
                            }
                        }
                    })
                    .decode(reader);
        }
        return bunches;
    }
}

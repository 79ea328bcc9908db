package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.handshake.SteamAuth;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wider channel sequences, SteamAuth, and excerpts that are too short to infer from. */
class DeparturesTest {
    private static final String TICKET = "14000000AB12CD34EF56".repeat(12);
    private static final long STEAM_ID = 76561198087654321L;
    private static final Profile STEAM = Captures.PROFILE.toBuilder()
            .layers(List.of(Layer.FLAG_BIT, Layer.FLAG_BIT))
            .build();

    @TempDir
    Path folder;

    private static List<Datagram> play(Profile profile) {
        return new SimulatedMatch(profile, Scenario.ARENA, NetEmulation.NONE, 1).play(1, 2 * ArenaGame.TICK_RATE);
    }

    private Path save(List<Datagram> datagrams) {
        return Captures.write(folder.resolve(datagrams.size() + ".pcap"), datagrams);
    }

    @ParameterizedTest
    @ValueSource(ints = {11, 12, 14})
    void theWidthOfTheChannelSequenceIsInferred(int bits) {
        List<Datagram> match =
                play(Captures.PROFILE.toBuilder().channelSequenceBits(bits).build());
        for (List<Datagram> part : List.of(match, match.subList(match.size() / 2, match.size()))) {
            JsonNode connection = Run.summary(save(part)).at("/connections/0");
            assertEquals(
                    List.of(bits, 0, 0),
                    Stream.of("/profile/channel_sequence_bits", "/damaged_packets", "/skipped_bunches")
                            .map(key -> connection.at(key).asInt())
                            .toList(),
                    connection.toString());
        }
    }

    /** The handshake, then the messages a second apart, and the rest of the match if it goes on. */
    private static List<Datagram> withSteamAuth(boolean goesOn, SteamAuth... messages) {
        List<Datagram> match = play(STEAM);
        List<Datagram> all = new ArrayList<>(match.subList(0, 4));
        Datagram last = match.get(3);
        Prefix prefix = ((Packet.Greeting) PacketCodec.read(last, Direction.SERVER_TO_CLIENT, STEAM)).prefix();
        for (int i = 0; i < messages.length; i++) {
            Datagram like = messages[i].type() == SteamAuth.Type.RESULT ? last : match.get(0);
            all.add(new Datagram(
                    0,
                    last.time() + (goesOn ? 0 : i * 1_000_000_000L),
                    like.source(),
                    like.destination(),
                    PacketCodec.write(
                            new Packet.Authentication(prefix, messages[i]),
                            like.direction(VirtualNetwork.SERVER),
                            STEAM)));
        }
        all.addAll(goesOn ? match.subList(4, match.size()) : List.of());
        return all;
    }

    private static SteamAuth request() {
        return new SteamAuth(SteamAuth.Type.REQUEST, TICKET, STEAM_ID, false);
    }

    private static SteamAuth result(boolean accepted) {
        return new SteamAuth(SteamAuth.Type.RESULT, "", 0, accepted);
    }

    @Test
    void steamAuthIsAStepOfTheLoginAndIsRedacted() {
        Path file = save(withSteamAuth(true, request(), result(true)));
        Path copy = folder.resolve("copy.pcapng");
        Run.of("redact", file, "-o", copy, "--keep-unreadable").succeeded();
        for (Path one : List.of(file, copy)) {
            JsonNode connection = Run.summary(one).at("/connections/0");
            assertEquals(
                    List.of("handshake", "SteamAuth request", "SteamAuth result", "Hello"),
                    connection.get("login_steps").findValuesAsText("name").subList(0, 4));
            assertEquals(0, connection.get("encrypted_packets").asInt());
            String shown = Run.of("show", one, 5).succeeded().out();
            assertEquals(
                    List.of(one.equals(file), one.equals(file)),
                    List.of(shown.contains("AB12CD34"), shown.contains("87654321")),
                    shown);
        }
    }

    @Test
    void aJoinThatEndsAtSteamAuthSaysSo() {
        SteamAuth[] asking = Stream.concat(
                        Stream.of(request()),
                        Stream.generate(() -> new SteamAuth(SteamAuth.Type.RESEND_RESULT, "", 0, false))
                                .limit(7))
                .toArray(SteamAuth[]::new);
        Path file = save(withSteamAuth(false, asking));
        assertTrue(
                Run.of("diagnose", file).out().matches("(?s)error join-failed.*no further than SteamAuth request.*"));
        assertEquals(2, Run.summary(file).at("/connections/0/profile/layers").size());
        assertTrue(Run.of("diagnose", save(withSteamAuth(false, request(), result(false))))
                .out()
                .matches("(?s)error login-refused.*did not accept the ticket.*"));
    }

    @Test
    void anExcerptIsDecodedWithTheUsersVersion() throws IOException {
        List<Datagram> match = play(Captures.PROFILE);
        Path profile = Files.writeString(folder.resolve("game.json"), "{\"engine\": \"5.5\"}");
        for (int count : List.of(1, 2, 4)) {
            Path excerpt = save(match.subList(60, 60 + count));
            assertEquals(
                    count,
                    Run.of("summary", "--json", "--profile", profile, excerpt)
                            .json()
                            .at("/totals/decoded_packets")
                            .asInt());
            assertEquals(
                    count,
                    Run.of("summary", "--json", "--engine", "5.5", excerpt)
                            .json()
                            .at("/totals/decoded_packets")
                            .asInt());
        }
    }

    @Test
    void theRealCasesHold() {
        JsonNode lyra = Run.summary(Run.corpus("captures/lyra-ue5.pcap")).get("totals");
        assertEquals(
                lyra.<ObjectNode>deepCopy().without("bytes"),
                Run.summary(Run.corpus("cases/channel-sequence-12-bits.pcap"))
                        .get("totals")
                        .<ObjectNode>deepCopy()
                        .without("bytes"));
        JsonNode steam = Run.summary(Run.corpus("cases/steam-auth.pcap")).get("totals");
        assertEquals(
                List.of(lyra.get("bunches").asInt(), 0),
                List.of(
                        steam.get("bunches").asInt(),
                        steam.get("encrypted_packets").asInt()));
        assertTrue(Run.of("diagnose", Run.corpus("cases/steam-auth-unanswered.pcap"))
                .out()
                .contains("SteamAuth request"));
    }
}

package dev.unbunch.cli;

import static dev.unbunch.cli.Run.corpus;
import static dev.unbunch.cli.Run.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unbunch.actor.ActorBunch;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.session.Actor;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Connection;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real games' traffic, against answers from a separate decoder. */
class CorpusTest {
    @TestFactory
    Stream<DynamicTest> everyExpectedEntryHoldsWithNoFlags() throws IOException {
        JsonNode entries = new ObjectMapper().readTree(corpus("expected.json").toFile());
        return entries.properties().stream()
                .map(entry -> DynamicTest.dynamicTest(
                        entry.getKey(), () -> check(corpus(entry.getKey()), entry.getValue(), entries)));
    }

    private static void check(Path file, JsonNode expected, JsonNode entries) throws Exception {
        JsonNode summary = Run.summary(file);
        JsonNode totals =
                (expected.has("same_as") ? entries.get(expected.get("same_as").asText()) : expected).get("totals");
        totals.properties()
                .forEach(total ->
                        assertEquals(total.getValue(), summary.get("totals").get(total.getKey()), total.getKey()));
        assertEquals(
                0,
                summary.at("/totals/damaged_packets").intValue()
                        + summary.at("/totals/damaged_bunches").intValue());
        for (String key : List.of("engine", "engine_network_version", "map")) {
            assertEquals(expected.get(key), summary.at("/sessions/0/recording").get(key));
        }
        if (expected.has("first_spawned_classes")) {
            assertEquals(
                    expected.get("first_spawned_classes")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList(),
                    rows(file, "SELECT class_name FROM actors WHERE class_name IS NOT NULL ORDER BY actor_id LIMIT 5"));
            ReplayTest.assertExpandsTo(
                    file, expected.path("expanded_stream_sha256").asText());
        }
        if (expected.has("server")) {
            assertEquals(expected.get("server"), summary.at("/connections/0/server"));
        }
        if (expected.has("control_messages")) {
            assertEquals(
                    expected.get("control_messages")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList(),
                    rows(file, "SELECT name FROM messages"));
        }
    }

    private static void assertWarns(JsonNode summary, String text) {
        assertTrue(
                summary.get("warnings").toString().contains(text),
                summary.get("warnings").toString());
    }

    @Test
    void aCutOffFileKeepsItsWholeRecords() {
        JsonNode summary = Run.summary(corpus("resaved/cut-off.pcap"));
        assertEquals(494, summary.at("/totals/data_packets").asInt());
        assertWarns(summary, "ends at byte 74019");
    }

    @Test
    void theSnapLengthIsNeitherDamageNorLossAndStallsNothing() throws IOException {
        Path file = corpus("resaved/snap-length-128.pcap");
        assertEquals(
                List.of("495,415,80,0,0,0"),
                rows(
                        file,
                        "SELECT data_packets, decoded_packets, cut_packets, damaged_packets + damaged_bunches, lost_packets, missed_packets FROM connections"));
        assertWarns(Run.summary(file), "tcpdump -s 0");

        // Every whole bunch of an actor channel is delivered before the end of the input forces it out.
        int[] undelivered = new int[1];
        CaptureDecoder decoder = new CaptureDecoder(new ProfileChoice.Infer(), new SessionListener() {
            @Override
            public void bunch(
                    Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
                undelivered[0] += type == ChannelType.ACTOR && !bunch.isPartial() ? 1 : 0;
            }

            @Override
            public void actorBunch(
                    Connection connection, Arrival arrival, Actor actor, Bunch bunch, ActorBunch content) {
                undelivered[0]--;
            }
        });
        try (CaptureReader reader = CaptureReader.open(file)) {
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                decoder.accept(frame);
            }
        }
        assertEquals(0, undelivered[0]);
    }

    @Test
    void actorsOpenedBeforeTheCaptureAreUnknown() {
        assertEquals(
                List.of("6,0,0"),
                rows(
                        corpus("resaved/mid-session.pcap"),
                        "SELECT count(*), count(class_name), (SELECT sum(skipped_bunches) FROM connections) FROM actors WHERE NOT opening_seen"));
    }

    @Test
    void aMissingDirectionIsNamed() {
        JsonNode summary = Run.summary(corpus("resaved/server-side-only.pcap"));
        assertWarns(summary, "one direction is missing");
        assertEquals(
                List.of(34, 0),
                List.of(
                        summary.at("/totals/actor_opens").asInt(),
                        summary.at("/totals/skipped_bunches").asInt()));
    }

    @Test
    void lyraShowsItsMapPlayersAndHero() {
        Path lyra = corpus("captures/lyra-ue5.pcap");
        assertEquals(
                List.of("/ShooterMaps/Maps/L_Expanse,4"),
                rows(
                        lyra,
                        "SELECT map, (SELECT count(*) FROM actors WHERE class_name = 'LyraPlayerState') FROM connections"));
        assertEquals(
                List.of("4700.0,-250.0,-368.1"),
                rows(
                        lyra,
                        "SELECT x, y, z FROM actors WHERE class_name = 'B_Hero_ShooterMannequin_C' ORDER BY actor_id LIMIT 1"));
    }

    @Test
    void lossIsTheNetworksAndNotTheCaptures() {
        assertEquals(
                List.of("true,0"),
                rows(corpus("captures/utcp-lossy.pcap"), "SELECT lost_packets > 10, missed_packets FROM connections"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lyra-ue5",
                "spellbreak-ue4",
                "custom-header-login",
                "encrypted-ue5",
                "utcp-lossy",
                "thirdperson-login"
            })
    void thePrintedProfileDecodesTheSame(String name, @TempDir Path folder) throws IOException {
        Path file = corpus("captures/" + name + ".pcap");
        JsonNode inferred = Run.summary(file);
        Path profile = Files.writeString(
                folder.resolve("profile.json"),
                inferred.at("/connections/0/profile").toString());
        assertEquals(
                inferred.get("totals"),
                Run.of("summary", "--json", "--profile", profile, file).json().get("totals"));
    }

    /** The only real bytes that the value codecs meet: the properties with which every actor class begins. */
    @ParameterizedTest
    @ValueSource(strings = {"lyra-ue5", "spellbreak-ue4"})
    void everyRealPacketAndActorBunchIsWrittenBackBitForBit(String name) throws IOException {
        int[] checked = new int[1];
        try (CaptureReader reader = CaptureReader.open(corpus("captures/" + name + ".pcap"))) {
            new CaptureDecoder(new ProfileChoice.Infer(), new SessionListener() {
                        @Override
                        public void packet(Connection connection, PacketEvent event) {
                            checked[0]++;
                            assertEquals(
                                    event.datagram().payload(),
                                    event.packet() instanceof Packet.Greeting greeting
                                            ? PacketCodec.write(greeting, connection.profile())
                                            : PacketCodec.write(
                                                    (Packet.Data) event.packet(),
                                                    event.direction(),
                                                    connection.profile()));
                        }

                        @Override
                        public void actorBunch(
                                Connection connection, Arrival arrival, Actor actor, Bunch bunch, ActorBunch content) {
                            // A spawn record has more than one encoding: a default may be sent or left out.
                            if (!bunch.opens()) {
                                assertEquals(
                                        bunch.payload(), content.toBits(arrival.direction(), connection.profile()));
                            }
                        }
                    })
                    .decode(reader);
        }
        assertTrue(checked[0] > 180);
    }
}

package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.iris.Batch;
import dev.unbunch.iris.BatchObject;
import dev.unbunch.iris.Creation;
import dev.unbunch.iris.Entry;
import dev.unbunch.iris.Exports;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.iris.IrisText;
import dev.unbunch.iris.Reference;
import dev.unbunch.iris.Token;
import dev.unbunch.net.Datagram;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Actor;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.SessionListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Iris, as the commands tell it. */
class IrisTest {
    private static final Bits STATE = Bits.ofHex("c0ffee");
    private static final String LIVES =
            "SELECT guid, class_name, close_reason FROM actors WHERE guid > 2 ORDER BY actor_id";

    @TempDir
    Path folder;

    private Path save(List<Datagram> datagrams) {
        return Captures.write(folder.resolve(datagrams.size() + ".pcap"), datagrams);
    }

    /** Several results in one run, since each start of SQL takes a while. It also checks that the bandwidth adds up. */
    private static List<String> ask(Path file, String... queries) {
        String sums =
                "SELECT (SELECT 8 * sum(bytes) FROM packets) - sum(bits), count(*) FILTER (bits < 0 OR category = 'damaged') FROM bandwidth";
        List<String> rows = Run.rows(
                file,
                Stream.concat(Stream.of(queries), Stream.of(sums))
                        .map(query -> "(SELECT string_agg(concat_ws(' ', *COLUMNS(*)), ' | ') FROM (" + query + "))")
                        .collect(Collectors.joining(" UNION ALL ")));
        assertEquals("0 0", rows.get(queries.length));
        return rows.subList(0, queries.length);
    }

    @ParameterizedTest
    @EnumSource(IrisLayout.class)
    void whatComesTwiceCountsOnce(IrisLayout layout) {
        Entry destroy = new Entry.Destroy(10, 0, true, 0);
        // 5.6 dropped an RPC that sorts before this one.
        int function = layout == IrisLayout.V5_6 ? 9 : 10;
        Batch voice = IrisSession.call(IrisSession.CONTROLLER, null, 5, function, Bits.ofBinary("1"));
        IrisSession session = new IrisSession(layout)
                .send(IrisSession.crate(10, STATE))
                .send(IrisSession.crate(10, STATE), voice)
                .send(destroy, voice)
                .send(destroy)
                .send(
                        IrisSession.crate(10, STATE),
                        IrisSession.create(12, 9, null, Bits.EMPTY, STATE),
                        IrisSession.create(14, 9, null, Bits.EMPTY, STATE))
                .answer(IrisBunch.of(layout, IrisSession.call(0, Reference.to(12), 0, 4, STATE))
                        .write());
        Path file = save(session.datagrams);

        JsonNode summary = Run.summary(file);
        assertEquals(layout.toString(), summary.at("/connections/0/iris_layout").asText());
        assertEquals(5, summary.at("/totals/actor_opens").asInt());
        assertEquals(
                List.of(
                        "10 BP_Crate_C Destroyed | 10 BP_Crate_C | 12 | 14",
                        "s2c BP_PlayerController_C " + function
                                + " ClientEnableNetworkVoice 1 | c2s (protocol 000ABC09) 4 24",
                        "2"),
                ask(
                        file,
                        LIVES,
                        "SELECT direction, coalesce(class_name, object_name), handle, name, bits FROM rpcs ORDER BY time",
                        "SELECT opens FROM classes WHERE class_name = '(protocol 000ABC09)'"));
    }

    @Test
    void aHugeObjectSurvivesLossAndReordering() {
        IrisSession session = new IrisSession(IrisLayout.V5_6);
        List<Batch> parts = session.huge(IrisSession.crate(20, Bits.of(new byte[1500])));
        int first = session.datagrams.size();
        parts.forEach(session::send);
        session.send(parts.get(3))
                .send(parts.get(0))
                .send(parts.get(7))
                .send(IrisSession.create(22, IrisSession.CRATE_TYPE, null, Bits.EMPTY, STATE));
        Collections.swap(session.datagrams, first + 10, first + 12);
        session.datagrams.remove(first + 6);
        session.datagrams.remove(first);

        assertEquals(
                List.of("20 BP_Crate_C | 22 BP_Crate_C", "12000"),
                ask(save(session.datagrams), LIVES, "SELECT max(bits) FROM blocks"));
    }

    @Test
    void anActorWhoseCreationWasMissedHasNoLifetimeToCompare() {
        Run diff = Run.of("diff", "--json", destroysOfUnknownActors(2), destroysOfUnknownActors(9));
        assertFalse(diff.out().contains("\"lifetime\""), diff.out());
        assertTrue(diff.out().contains("\"differences\""), diff.err());
    }

    private Path destroysOfUnknownActors(int updates) {
        IrisSession session = new IrisSession(IrisLayout.V5_6);
        for (long handle = 10; handle < 250; handle += 2) {
            for (int i = 0; i < updates; i++) {
                session.send(Batch.of(handle, null, BatchObject.withState(handle, null, STATE)));
            }
            session.send(new Entry.Destroy(handle, 0, true, 0));
        }
        return save(session.datagrams);
    }

    @Test
    void objectSizesShowEachSubobject() {
        Batch crate = IrisSession.crate(10, STATE);
        Reference lid = new Reference(31, false, new Token(Token.STRING, 77, true, "LidComponent"), Reference.NONE);
        Batch both = Batch.of(
                10,
                new Exports(List.of(), List.of(crate.exports().objects().get(0), lid), List.of()),
                crate.objects().get(0),
                BatchObject.withState(
                        16,
                        new Creation.OfSubobject(1, true, Reference.to(31), Reference.NONE),
                        Bits.of(new byte[50])));
        IrisSession session = new IrisSession(IrisLayout.V5_6);
        assertTrue(Run.of("summary", save(session.datagrams)).out().contains("WriteBatchSizePerObject"));
        Path file = save(session.send(new IrisBunch(IrisLayout.V5_6, List.of(), 1, List.of(both), Bits.EMPTY).write())
                .datagrams);

        assertFalse(Run.of("summary", file).out().contains("WriteBatchSizePerObject"));
        assertEquals(
                List.of("BP_Crate_C 24 | LidComponent 400"),
                ask(file, "SELECT class_name, bits FROM blocks WHERE actor_id = 2 ORDER BY bits"));
    }

    @Test
    void anUnknownVersionIsOnlyCounted() {
        IrisSession session = new IrisSession(IrisLayout.V5_6);
        List<Datagram> known = List.copyOf(session.datagrams);
        for (int i = 0; i < 20; i++) {
            session.send(new BitWriter()
                    .bits(IrisBunch.of(IrisLayout.V5_6, IrisSession.crate(10 + 2 * i, Bits.of(new byte[i])))
                            .write())
                    .uint(3, 2)
                    .toBits());
        }
        Path file = save(session.datagrams.subList(known.size(), session.datagrams.size()));

        Run run = Run.of("summary", "--json", file);
        assertEquals(
                List.of(20, 0, 0),
                Stream.of("iris_bunches", "actor_opens", "damaged_bunches")
                        .map(key -> run.json().get("totals").get(key).asInt())
                        .toList());
        assertTrue(run.err().contains("Iris of an unknown version"), run.err());
    }

    /** As 5.8 does with its list of what must exist first. Each bunch still ends exactly. */
    @Test
    void aBitAddedInFrontOfTheObjectsIsAnUnknownVersion() {
        IrisSession known = new IrisSession(IrisLayout.V5_6);
        IrisSession later = new IrisSession(IrisLayout.V5_6);
        later.datagrams.clear();
        later.send(new Entry.Destroy(4, 0, true, 0));
        for (int i = 0; i < 120; i++) {
            known.send(new Entry.Destroy(10 + 2 * i, 0, true, 0), IrisSession.crate(12 + 2 * i, STATE));
            Bits state = Bits.ofHex("ff".repeat(12 + i));
            later.send(withBitAdded(Batch.of(10, null, BatchObject.withState(10, null, state))))
                    .send(withBitAdded(IrisSession.call(0, Reference.to(10), i, 4, state)));
        }
        Path file = save(later.datagrams);
        JsonNode summary = Run.summary(file);
        assertEquals(0, summary.at("/totals/iris_batches").asInt(-1));
        assertTrue(summary.get("findings").toString().contains("decode-failure"), summary.toString());
        String diff = Run.of("diff", save(known.datagrams), file).out();
        assertTrue(diff.contains("decode-failure") && !diff.contains("closed for"), diff);
    }

    /** The batch loses its last bit instead, so that its size stays right. */
    private static Bits withBitAdded(Batch batch) {
        Bits known = IrisBunch.of(IrisLayout.V5_6, batch).write();
        int objects = 72;
        return new BitWriter()
                .bits(known.slice(0, objects))
                .bit(false)
                .bits(known.slice(objects, known.length() - objects - 1))
                .toBits();
    }

    @Test
    void withNoSizesTheFirstSubobjectIsNotChargedForTheRest() {
        Path file = save(new IrisSession(IrisLayout.V5_6)
                .send(IrisSession.crate(10, STATE))
                .send(Batch.of(
                        10,
                        null,
                        BatchObject.withState(16, null, STATE),
                        BatchObject.withState(18, null, Bits.of(new byte[50]))))
                .datagrams);
        assertEquals(
                List.of("0", "BP_Crate_C 2"),
                ask(
                        file,
                        "SELECT count(subobject) FROM bandwidth",
                        "SELECT class_name, count(*) FROM blocks WHERE actor_id = 2 GROUP BY 1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Wölfgang77", "山田", "Bob"})
    void redactionKnowsIrisText(String name) {
        BitWriter state = new BitWriter().uint(5, 3);
        IrisText.write(state, name);
        Path file = save(new IrisSession(IrisLayout.V5_6).send(IrisSession.crate(10, state.toBits())).datagrams);
        Path copy = folder.resolve("copy.pcapng");
        Run.of("redact", file, "-o", copy, "--also=" + name).succeeded();
        List<Bits> states = new ArrayList<>();
        read(copy, new SessionListener() {
            @Override
            public boolean wantsUpdates() {
                return true;
            }

            @Override
            public void updated(Connection connection, ObjectUpdate update) {
                states.add(update.payload().copy());
            }
        });
        assertEquals(state.length(), states.get(states.size() - 1).length());
        assertFalse(states.contains(state.toBits()));
    }

    @Test
    void strictRedactionKeepsAPathThatIsNotAscii() {
        Path file = save(new IrisSession(IrisLayout.V5_6)
                .send(IrisSession.create(10, 9, "Bär箱_C", Bits.EMPTY, STATE))
                .datagrams);
        Path copy = folder.resolve("copy.pcapng");
        Run.of("redact", file, "-o", copy, "--strict").succeeded();
        assertEquals(Run.summary(file).get("actors"), Run.summary(copy).get("actors"));
    }

    @Test
    void redactionReachesAcrossPartsAndKeepsTheObjects() {
        String secret = "Wilhelmina-the-Third-of-her-name";
        IrisSession session = new IrisSession(IrisLayout.V5_6);
        session.huge(IrisSession.crate(20, Bits.of((secret + " ").repeat(20).getBytes(StandardCharsets.US_ASCII))))
                .forEach(session::send);
        Path file = save(
                session.send(IrisSession.crate(22, Bits.of(secret.getBytes(StandardCharsets.US_ASCII)))).datagrams);
        for (String flag : List.of("--strict", "--also=" + secret)) {
            Path copy = folder.resolve(flag.length() + ".pcapng");
            Run.of("redact", file, "-o", copy, flag).succeeded();
            assertEquals(Run.summary(file).get("totals"), Run.summary(copy).get("totals"));
            List<Bits> states = new ArrayList<>();
            read(copy, new SessionListener() {
                @Override
                public boolean wantsUpdates() {
                    return true;
                }

                @Override
                public void updated(Connection connection, ObjectUpdate update) {
                    states.add(update.payload().copy());
                }
            });
            assertEquals(15, states.size());
            assertTrue(states.stream()
                    .noneMatch(state -> new String(state.toBytes(), StandardCharsets.ISO_8859_1).contains("Wilhelm")));
        }
    }

    private static void read(Path file, SessionListener listener) {
        try (CaptureReader reader = CaptureReader.open(file)) {
            new CaptureDecoder(new ProfileChoice.Infer(), listener).decode(reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void showExplainsItAndRecordAndRerunRefuse() {
        Path file = save(new IrisSession(IrisLayout.V5_6).datagrams);
        assertTrue(Run.of("show", file, 1)
                .succeeded()
                .out()
                .matches("(?s).*Iris 5.6.*protocol id.*of: BP_PlayerController_C.*Default__BP_PlayerController_C.*"));
        assertTrue(
                Run.of("record", file, "-o", folder.resolve("x.replay")).err().contains("replicates with Iris"));
        assertTrue(Run.of("rerun", file, "--to", "127.0.0.1:9").err().contains("replicates with Iris"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"iris-join.pcap", "iris-updates.pcap"})
    void theRealPacketsGiveWhatAnotherDecoderFound(String name) throws IOException {
        Path file = Run.corpus("iris/" + name);
        JsonNode expected = new ObjectMapper()
                .readTree(Run.corpus("iris/expected.json").toFile())
                .get(name);
        Map<Long, String> batches = new TreeMap<>();
        Map<String, Integer> created = new TreeMap<>();
        Set<Long> destroyed = new TreeSet<>();
        int[] calls = {0};
        Profile profile = Profile.engine("5.6").toBuilder()
                .layers(List.of(Layer.FLAG_BYTE))
                .build();
        try (CaptureReader reader = CaptureReader.open(file)) {
            new CaptureDecoder(new ProfileChoice.Fixed(profile), new SessionListener() {
                        @Override
                        public boolean wantsUpdates() {
                            return true;
                        }

                        @Override
                        public void irisBunch(Connection connection, Arrival arrival, Bunch bunch, IrisBunch content) {
                            batches.put(
                                    arrival.number(),
                                    content.entries().stream()
                                            .filter(Batch.class::isInstance)
                                            .map(entry -> "" + ((Batch) entry).handle())
                                            .collect(Collectors.joining(" ")));
                        }

                        @Override
                        public void called(Connection connection, ObjectUpdate update, MemberValue call) {
                            calls[0]++;
                        }

                        @Override
                        public void actorEnded(Connection connection, Actor actor) {
                            NetObject source = connection.objects().get(actor.namingGuid());
                            if (actor.wasOpeningSeen()) {
                                created.merge(
                                        source == null ? "<" + actor.namingGuid() + ">" : source.name(),
                                        1,
                                        Integer::sum);
                            }
                            if (actor.closedAt() != null) {
                                destroyed.add(actor.spawn().actor());
                            }
                        }
                    })
                    .decode(reader);
        }
        for (JsonNode packet : expected.get("packets")) {
            assertEquals(
                    packet.get("batches")
                            .valueStream()
                            .map(batch -> batch.get(0).asText())
                            .collect(Collectors.joining(" ")),
                    batches.get(packet.get("number").asLong()));
        }
        assertEquals(expected.get("created"), new ObjectMapper().valueToTree(created));
        assertEquals(
                expected.get("destroyed_handles")
                        .valueStream()
                        .map(JsonNode::asLong)
                        .collect(Collectors.toSet()),
                destroyed);
        assertEquals(expected.at("/totals/rpcs_before_any_state").asInt(), calls[0]);

        JsonNode totals = Run.of(
                        "summary",
                        "--json",
                        file,
                        "--profile",
                        Files.writeString(folder.resolve("isle.json"), profile.toString()))
                .json()
                .get("totals");
        Map.of("iris_batches", "batches", "iris_exact_bunches", "iris_bunches_exact", "actor_opens", "creations")
                .forEach((ours, theirs) -> assertEquals(
                        expected.get("totals").get(theirs).asInt(),
                        totals.get(ours).asInt(),
                        ours));
    }
}

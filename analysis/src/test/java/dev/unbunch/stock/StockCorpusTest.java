package dev.unbunch.stock;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.Bits;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.Linker;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.PlainValues;
import dev.unbunch.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine's own classes on real captures, against the corpus's {@code stock-expected.json}. */
@EnabledIfEnvironmentVariable(named = "UNBUNCH_CORPUS", matches = ".+")
class StockCorpusTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** What a capture gave, with no configuration. */
    private static final class Decoded implements SessionListener {
        final List<ObjectUpdate> updates = new ArrayList<>();
        final JsonNode expected;
        Connection connection;

        Decoded(String file) throws IOException {
            expected = expected().get(file);
            CaptureDecoder decoder = new CaptureDecoder(new ProfileChoice.Infer(), this);
            decoder.session().allowBatches();
            try (CaptureReader reader = CaptureReader.open(corpus().resolve(file))) {
                decoder.decode(reader);
            }
        }

        @Override
        public boolean wantsUpdates() {
            return true;
        }

        @Override
        public void updated(Connection from, ObjectUpdate update) {
            connection = from;
            updates.add(update);
        }

        /** A stably named subobject is written behind its actor's class. */
        String name(ObjectUpdate update) {
            ReplicatedObject object = update.object();
            return object.subobject() != 0 && object.className() == null
                    ? connection.labelOf(object.actor()) + ":" + object.label()
                    : object.label();
        }

        Stream<MemberValue> fields(ObjectUpdate update) {
            return Stream.concat(
                    update.reading().calls().stream(),
                    update.reading().properties().stream().filter(MemberValue::customDelta));
        }

        JsonNode plain(MemberValue member) {
            return JSON.valueToTree(
                    new PlainValues(guid -> ObjectRef.isDynamic(guid) ? "#" + guid : connection.nameOf(guid))
                            .of(member.value()));
        }
    }

    private static Path corpus() {
        return Path.of(System.getenv("UNBUNCH_CORPUS"));
    }

    private static JsonNode expected() throws IOException {
        return JSON.readTree(corpus().resolve("stock-expected.json").toFile());
    }

    private static Stream<JsonNode> items(JsonNode list) {
        return StreamSupport.stream(list.spliterator(), false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"captures/spellbreak-ue4.pcap", "captures/lyra-ue5.pcap"})
    void theReleaseAndTheAncestorsAreFoundAndNoFalseOne(String file) throws IOException {
        Decoded decoded = new Decoded(file);
        Map<String, String> ancestors = new TreeMap<>();
        decoded.updates.stream()
                .filter(update -> !update.payload().isEmpty()
                        && update.object().ancestor() != null
                        && !update.object().ancestor().equals("Actor"))
                .forEach(update ->
                        ancestors.put(decoded.name(update), update.object().ancestor()));
        assertEquals(JSON.convertValue(decoded.expected.get("stock_ancestors"), TreeMap.class), ancestors);
        assertEquals(
                decoded.expected.get("release").asText(),
                decoded.connection.profile().release().name());
        // 4.22 and 4.23 differ in nothing that Spellbreak's capture holds.
        assertEquals(
                decoded.expected.get("release").asText(),
                decoded.connection.engine().replace(" to 4.23", ""));
        assertEquals(
                decoded.expected.path("gameplay_tag_index_bits").asInt(),
                decoded.connection.classNotes().tagBits());
        assertEquals(List.of(), decoded.connection.classNotes().fallbacks());
    }

    @ParameterizedTest
    @ValueSource(strings = {"captures/spellbreak-ue4.pcap", "captures/lyra-ue5.pcap"})
    void stockFieldsHaveTheirNamesAndTheGamesOwnHaveNone(String file) throws IOException {
        Decoded decoded = new Decoded(file);
        Map<String, Integer> expected = new TreeMap<>();
        Stream.concat(items(decoded.expected.get("fields")), items(decoded.expected.get("fields_of_game_classes")))
                .forEach(field -> expected.put(
                        field.get("direction").asText() + " "
                                + field.get("object").asText() + " " + field.get("index") + " "
                                + field.path("name").asText("null"),
                        field.get("count").asInt()));
        Map<String, Integer> found = new TreeMap<>();
        for (ObjectUpdate update : decoded.updates) {
            decoded.fields(update).forEach(field -> {
                assertEquals(field.name() != null, field.value() != null);
                found.merge(
                        update.arrival().direction().label() + " " + decoded.name(update) + " " + field.handle() + " "
                                + field.name(),
                        1,
                        Integer::sum);
            });
        }
        assertEquals(expected, found);
    }

    @ParameterizedTest
    @ValueSource(strings = {"captures/spellbreak-ue4.pcap", "captures/lyra-ue5.pcap"})
    void asMuchIsReadAsTheStockClassesAllow(String file) throws IOException {
        Decoded decoded = new Decoded(file);
        JsonNode totals = decoded.expected.get("totals");
        assertEquals(
                List.of(
                        totals.get("exact_blocks").asLong(),
                        totals.get("payload_bits").asLong(),
                        0L,
                        totals.get("property_values").asLong()),
                List.of(
                        decoded.connection.total(Counter.EXACT_BLOCKS),
                        decoded.connection.total(Counter.PAYLOAD_BITS),
                        decoded.connection.total(Counter.UNFIT_BLOCKS),
                        decoded.updates.stream()
                                .flatMap(update -> update.reading().properties().stream())
                                .filter(property -> !property.customDelta())
                                .count()));
        decoded.expected.get("property_counts").properties().forEach(object -> {
            Map<String, Integer> counts = new TreeMap<>();
            decoded.updates.stream()
                    .filter(update -> object.getKey().equals(decoded.name(update)))
                    .flatMap(update -> update.reading().properties().stream())
                    .filter(property -> !property.customDelta())
                    .forEach(property -> counts.merge(property.name(), 1, Integer::sum));
            assertEquals(JSON.convertValue(object.getValue(), TreeMap.class), counts, object.getKey());
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"captures/spellbreak-ue4.pcap", "captures/lyra-ue5.pcap"})
    void theSampleValuesAreRead(String file) throws IOException {
        Decoded decoded = new Decoded(file);
        for (JsonNode sample : decoded.expected.get("values")) {
            List<ObjectUpdate> updates = decoded.updates.stream()
                    .filter(update -> update.arrival().number()
                                    == sample.get("packet").asLong()
                            && sample.get("guid").asLong()
                                    == (update.object().subobject() != 0
                                            ? update.object().subobject()
                                            : update.object().actor().spawn().actor()))
                    .toList();
            if (sample.has("field")) {
                MemberValue field = updates.stream()
                        .flatMap(decoded::fields)
                        .filter(one -> sample.get("field").asText().equals(one.name()))
                        .findFirst()
                        .orElseThrow();
                assertEquals(sample.get("bits").asInt(), field.bits().length());
                assertAlike(sample.get("value"), decoded.plain(field), field.name());
            } else {
                ObjectUpdate update = updates.stream()
                        .filter(ObjectUpdate::hasProperties)
                        .findFirst()
                        .orElseThrow();
                ObjectNode properties = JSON.createObjectNode();
                update.reading()
                        .properties()
                        .forEach(property -> properties.set(property.name(), decoded.plain(property)));
                assertAlike(
                        sample.get("properties"),
                        properties,
                        sample.get("object").asText());
                assertEquals(
                        sample.path("stops_at_handle").asInt(-1),
                        update.reading().stopHandle());
            }
        }
    }

    @Test
    void theConstructedMovesAreRead() throws IOException {
        BlockCodec character =
                new Linker(StockClasses.of(Release.named("5.5")).all(), Profile.engine("5.5")).codec("Character");
        for (JsonNode payload : expected().at("/constructed/payloads")) {
            String rpc = payload.get("rpc").asText();
            Bits bits = Bits.ofHex(payload.get("hex").asText())
                    .slice(0, payload.get("bits").asInt());
            Value value = character
                    .readField(character.layout().fieldIndex(rpc), bits, 0)
                    .value();
            assertAlike(payload.get("value"), JSON.valueToTree(new PlainValues(guid -> "None").of(value)), rpc);
        }
    }

    /** The corpus writes values in a notation of its own: vectors as lists, flags as numbers, nothing as null, and not every item. */
    private static void assertAlike(JsonNode expected, JsonNode actual, String place) {
        assertNotNull(actual, place);
        if (expected.isNull()) {
            assertTrue(
                    actual.asText().equals("None") || (actual.isArray() && actual.isEmpty()), place + " is " + actual);
        } else if (expected.isNumber()) {
            assertEquals(
                    expected.asDouble(),
                    actual.asDouble(Double.NaN),
                    1e-4 + Math.abs(expected.asDouble()) * 1e-7,
                    place);
        } else if (expected.isValueNode()) {
            assertEquals(expected.asText().replaceFirst("^ROLE_", ""), actual.asText(), place);
        } else if (expected.isArray()) {
            List<JsonNode> parts = items(actual).toList();
            assertEquals(expected.size(), parts.size(), place);
            IntStream.range(0, parts.size())
                    .forEach(i -> assertAlike(expected.get(i), parts.get(i), place + "[" + i + "]"));
        } else {
            expected.properties()
                    .forEach(part ->
                            assertAlike(part.getValue(), partOf(actual, part.getKey()), place + "." + part.getKey()));
        }
    }

    private static JsonNode partOf(JsonNode actual, String key) {
        if (key.equals("changed_count")) {
            return JSON.valueToTree(actual.get("changed").size());
        }
        return key.startsWith("[")
                ? actual.get("changed").get(key.replaceAll("\\W", ""))
                : actual.get(key.equals("base") && actual.has("base_key") ? "base_key" : key);
    }

    /** With no listener for values, a block that has waited is counted as it was foreseen, and not read again. */
    @ParameterizedTest
    @ValueSource(strings = {"captures/spellbreak-ue4.pcap", "captures/lyra-ue5.pcap"})
    void theCountsOfImperfectCopiesAreTheSameWhetherOrNotValuesAreAskedFor(String file) throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            assertEquals(countsOfCopy(file, seed, true), countsOfCopy(file, seed, false), "seed " + seed);
        }
    }

    /** The copy lacks {@code seed} percent of the packets. */
    private static Map<Counter, Long> countsOfCopy(String file, int seed, boolean values) throws IOException {
        Map<Counter, Long> counts = new TreeMap<>();
        CaptureDecoder decoder = new CaptureDecoder(new ProfileChoice.Infer(), new SessionListener() {
            @Override
            public boolean wantsUpdates() {
                return values;
            }

            @Override
            public void connectionEnded(Connection connection) {
                Stream.of(Counter.values())
                        .forEach(counter -> counts.merge(counter, connection.total(counter), Long::sum));
            }
        });
        decoder.session().allowBatches();
        Random random = new Random(seed);
        try (CaptureReader reader = CaptureReader.open(corpus().resolve(file))) {
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                if (random.nextInt(100) >= seed) {
                    decoder.accept(frame);
                }
            }
        }
        decoder.finish();
        assertTrue(counts.get(Counter.PAYLOAD_BITS) > 0);
        return counts;
    }
}

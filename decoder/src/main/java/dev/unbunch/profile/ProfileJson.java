package dev.unbunch.profile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.unbunch.bits.Bits;
import dev.unbunch.json.JsonFileException;
import dev.unbunch.json.JsonValue;
import dev.unbunch.net.Direction;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The profile file: a version, and whatever departs from the stock engine of that version. */
public final class ProfileJson {
    public static final int FORMAT = 1;

    private static final List<String> KEYS = List.of(
            "format",
            "engine",
            "network_version",
            "handshake",
            "magic",
            "layers",
            "opaque",
            "extra_header_bits",
            "max_packet",
            "channel_sequence_bits",
            "wrapper",
            "gates",
            "limits");

    private ProfileJson() {}

    public static Profile read(byte[] file) throws JsonFileException {
        JsonValue root = JsonValue.parse(file);
        root.checkFormat(FORMAT);
        Map<String, JsonValue> members = root.members(KEYS);
        Profile stock = Profile.stock(readVersion(root));
        Profile.Builder profile = stock.toBuilder();
        for (Map.Entry<String, JsonValue> member : members.entrySet()) {
            JsonValue value = member.getValue();
            switch (member.getKey()) {
                case "handshake" ->
                    profile.handshake(value.oneOf(List.of(HandshakeFormat.values()), HandshakeFormat::key));
                case "magic" -> profile.magic(readMagic(value));
                case "layers" -> profile.layers(readLayers(value));
                case "opaque" -> profile.opaque(value.bool());
                case "extra_header_bits" -> profile.extraHeaderBits(value.integer(0, 1024));
                case "max_packet" -> profile.maxPacket(value.integer(128, 65_507));
                case "channel_sequence_bits" ->
                    profile.channelSequenceBits(value.integer(Profile.STOCK_SEQUENCE_BITS, 14));
                case "wrapper" -> readWrappers(value, profile);
                case "gates" -> readGates(value, profile);
                case "limits" -> profile.limits(readLimits(value, stock.limits()));
                default -> {} // The format and the version were read first.
            }
        }
        Profile read = profile.build();
        if (read.limits().reliableBuffer() > 1 << (read.channelSequenceBits() - 1)) {
            throw root.error("has a reliable_buffer above " + (1 << (read.channelSequenceBits() - 1))
                    + ", which needs more channel_sequence_bits");
        }
        return read;
    }

    private static int readVersion(JsonValue root) throws JsonFileException {
        JsonValue engine = root.members().get("engine");
        JsonValue number = root.members().get("network_version");
        if (engine == null) {
            if (number == null) {
                throw root.error("needs \"engine\", such as \"5.5\", or \"network_version\"");
            }
            return number.integer(1, 255);
        }
        Release release;
        try {
            release = Release.named(engine.text());
        } catch (IllegalArgumentException e) {
            throw engine.error("holds an " + e.getMessage());
        }
        if (number == null) {
            return release.networkVersion();
        }
        int version = number.integer(1, 255);
        if (Release.nearest(version).networkVersion() != release.networkVersion()) {
            throw number.error("is " + version + ", but engine " + release.name() + " uses " + release.networkVersion()
                    + "; remove one of the two");
        }
        return version;
    }

    private static Bits readMagic(JsonValue value) throws JsonFileException {
        if (!value.text().matches("[01]{0,32}")) {
            throw value.error("must be up to 32 digits 0 and 1, as in net.MagicHeader");
        }
        return Bits.ofBinary(value.text());
    }

    private static List<Layer> readLayers(JsonValue value) throws JsonFileException {
        List<Layer> layers = new ArrayList<>();
        for (JsonValue item : value.items()) {
            layers.add(item.oneOf(List.of(Layer.values()), Layer::key));
        }
        return layers;
    }

    private static void readWrappers(JsonValue value, Profile.Builder profile) throws JsonFileException {
        Map<String, JsonValue> directions = value.members(List.of("c2s", "s2c"));
        for (Direction direction : Direction.values()) {
            JsonValue wrapper = directions.get(direction.label());
            if (wrapper != null) {
                Map<String, JsonValue> sizes = wrapper.members(List.of("head", "tail"));
                profile.wrapper(
                        direction, new Wrapper(integer(sizes, "head", 0, 256, 0), integer(sizes, "tail", 0, 256, 0)));
            }
        }
    }

    private static void readGates(JsonValue value, Profile.Builder profile) throws JsonFileException {
        Map<String, JsonValue> gates =
                value.members(Stream.of(Gate.values()).map(Gate::key).toList());
        for (Gate gate : Gate.values()) {
            JsonValue present = gates.get(gate.key());
            if (present != null) {
                profile.gate(gate, present.bool());
            }
        }
    }

    private static Limits readLimits(JsonValue value, Limits stock) throws JsonFileException {
        Map<String, JsonValue> limits = value.members(List.of("reliable_buffer", "max_bunch_bytes", "max_channels"));
        return new Limits(
                integer(limits, "reliable_buffer", 2, 8192, stock.reliableBuffer()),
                integer(limits, "max_bunch_bytes", 1024, 16 << 20, stock.maxBunchBytes()),
                integer(limits, "max_channels", 4, 1 << 20, stock.maxChannels()));
    }

    private static int integer(Map<String, JsonValue> members, String key, int min, int max, int absent)
            throws JsonFileException {
        JsonValue value = members.get(key);
        return value == null ? absent : value.integer(min, max);
    }

    /** One line of JSON, without whatever is as in the stock engine. */
    public static String write(Profile profile) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            write(json, profile, Profile.stock(profile.networkVersion()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, Profile profile, Profile stock) throws IOException {
        json.writeStartObject();
        json.writeNumberField("format", FORMAT);
        json.writeStringField("engine", profile.release().name());
        json.writeNumberField("network_version", profile.networkVersion());
        if (profile.handshake() != stock.handshake()) {
            json.writeStringField("handshake", profile.handshake().key());
        }
        if (!profile.magic().isEmpty()) {
            json.writeStringField("magic", profile.magic().toBinary());
        }
        if (!profile.layers().isEmpty()) {
            json.writeArrayFieldStart("layers");
            for (Layer layer : profile.layers()) {
                json.writeString(layer.key());
            }
            json.writeEndArray();
        }
        if (profile.isOpaque()) {
            json.writeBooleanField("opaque", true);
        }
        writeChanged(json, "extra_header_bits", profile.extraHeaderBits(), 0);
        writeChanged(json, "max_packet", profile.maxPacket(), stock.maxPacket());
        writeChanged(json, "channel_sequence_bits", profile.channelSequenceBits(), stock.channelSequenceBits());
        writeWrappers(json, profile);
        writeGates(json, profile, stock);
        writeLimits(json, profile.limits(), stock.limits());
        json.writeEndObject();
    }

    private static void writeWrappers(JsonGenerator json, Profile profile) throws IOException {
        List<Direction> wrapped = Stream.of(Direction.values())
                .filter(direction -> !profile.wrapper(direction).equals(Wrapper.NONE))
                .toList();
        if (wrapped.isEmpty()) {
            return;
        }
        json.writeObjectFieldStart("wrapper");
        for (Direction direction : wrapped) {
            json.writeObjectFieldStart(direction.label());
            writeChanged(json, "head", profile.wrapper(direction).headBytes(), 0);
            writeChanged(json, "tail", profile.wrapper(direction).tailBytes(), 0);
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private static void writeGates(JsonGenerator json, Profile profile, Profile stock) throws IOException {
        List<Gate> changed = Stream.of(Gate.values())
                .filter(gate -> profile.has(gate) != stock.has(gate))
                .toList();
        if (changed.isEmpty()) {
            return;
        }
        json.writeObjectFieldStart("gates");
        for (Gate gate : changed) {
            json.writeBooleanField(gate.key(), profile.has(gate));
        }
        json.writeEndObject();
    }

    private static void writeLimits(JsonGenerator json, Limits limits, Limits stock) throws IOException {
        if (limits.equals(stock)) {
            return;
        }
        json.writeObjectFieldStart("limits");
        writeChanged(json, "reliable_buffer", limits.reliableBuffer(), stock.reliableBuffer());
        writeChanged(json, "max_bunch_bytes", limits.maxBunchBytes(), stock.maxBunchBytes());
        writeChanged(json, "max_channels", limits.maxChannels(), stock.maxChannels());
        json.writeEndObject();
    }

    private static void writeChanged(JsonGenerator json, String key, int value, int stock) throws IOException {
        if (value != stock) {
            json.writeNumberField(key, value);
        }
    }
}

package dev.unbunch.control;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One message of the control channel.
 *
 * @param fields its parameters by name, in wire order, typed as {@link Parameter.Kind} describes
 * @param leftover bits after it that are no message: parameters that the game added, or an unknown message's body
 */
public record ControlMessage(int id, Map<String, Object> fields, Bits leftover) {
    /** A message with the given leading parameters. Any {@code Number} will do for a number. */
    public static ControlMessage of(MessageType type, Object... values) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            Object value = values[i] instanceof Number number ? Long.valueOf(number.longValue()) : values[i];
            fields.put(type.parameters().get(i).name(), value);
        }
        return new ControlMessage(type.id(), fields, Bits.EMPTY);
    }

    public MessageType type() {
        return MessageType.of(id);
    }

    /** A field as text, or the empty string if the message does not hold it. */
    public String text(String field) {
        return fields.getOrDefault(field, "").toString();
    }

    /** A numeric field, or 0 if the message does not hold it. */
    public long number(String field) {
        return (Long) fields.getOrDefault(field, 0L);
    }

    /**
     * Reads the messages of a whole bunch. They have no lengths and games add parameters, so whatever follows a
     * message without being a plausible next one is kept as its leftover.
     *
     * @throws WireException if even the first message is cut short
     */
    public static List<ControlMessage> readAll(BitReader in, Direction direction, Profile profile) {
        List<ControlMessage> messages = new ArrayList<>();
        while (in.hasRemaining()) {
            ControlMessage message = read(in, profile);
            if (in.hasRemaining()
                    && (message.type() == MessageType.UNKNOWN || !startsMessage(in.rest(), direction, profile))) {
                message = new ControlMessage(
                        message.id,
                        message.fields,
                        in.bits("leftover", in.remaining()).copy());
            }
            messages.add(message);
        }
        return messages;
    }

    private static boolean startsMessage(Bits bits, Direction direction, Profile profile) {
        try {
            MessageType type = read(new BitReader(bits), profile).type();
            // Hello only ever comes first, and its id is 0, which is also how many added parameters start.
            return type != MessageType.UNKNOWN && type != MessageType.HELLO && type.travels(direction);
        } catch (WireException e) {
            return false;
        }
    }

    private static ControlMessage read(BitReader in, Profile profile) {
        in.begin("message");
        int id = in.uint("id", 8);
        MessageType type = MessageType.of(id);
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Parameter parameter : type.parameters()) {
            Object value = parameter.read(in, profile);
            if (value != null) {
                fields.put(parameter.name(), value);
            }
        }
        in.end();
        in.note(type);
        return new ControlMessage(id, fields, Bits.EMPTY);
    }

    public void write(BitWriter out) {
        out.uint(id, 8);
        for (Parameter parameter : type().parameters()) {
            Object value = fields.get(parameter.name());
            if (value != null) {
                parameter.write(out, value);
            }
        }
        out.bits(leftover);
    }

    public Bits toBits() {
        BitWriter out = new BitWriter();
        write(out);
        return out.toBits();
    }
}

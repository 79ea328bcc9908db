package dev.unbunch.control;

import dev.unbunch.api.Internal;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.profile.Release;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A player's online id, the engine's {@code FUniqueNetIdRepl}.
 *
 * @param type the online subsystem's number; 0 is the game's default
 * @param subsystem the subsystem's name, sent only with type {@link #NAMED_SUBSYSTEM}; the service's number in an
 *     {@link #ACCOUNT_ID}; the name of a type that varies by release, where the release tells it; otherwise empty
 * @param encoded whether the id travels as bytes that {@code id} spells in hex, rather than as text
 */
public record UniqueId(int type, String subsystem, String id, boolean encoded) {
    public static final int ACCOUNT_ID = 30;
    public static final int NAMED_SUBSYSTEM = 31;
    public static final UniqueId EMPTY = new UniqueId(0, "", "", true);

    private static final int ENCODED = 1;
    private static final int IS_EMPTY = 2;
    private static final int PADDED = 4;

    /** From this type on the subsystem varies by release. One that is not known is shown by its number. */
    private static final int FIRST_VARYING = 5;

    private static final Map<String, String> FIRST_VARYING_BY_RELEASE = Map.of("4.27", "LIVE", "5.5", "GOOGLE");

    private static final List<String> SUBSYSTEMS = List.of("", "NULL", "MCP", "STEAM", "PS4", "LIVE");

    /** An id of the engine's NULL subsystem, which stock servers accept from anybody. */
    public static UniqueId offline(String id) {
        return new UniqueId(1, "", id, false);
    }

    public static UniqueId read(BitReader in, String field) {
        in.begin(field);
        int flags = in.uint("flags and type", 8);
        int type = flags >>> 3;
        boolean encoded = (flags & ENCODED) != 0;
        String subsystem = "";
        String id;
        if (encoded && (flags & IS_EMPTY) != 0) {
            id = "";
        } else if (encoded && type == ACCOUNT_ID) {
            subsystem = Integer.toString(in.uint("service", 8));
            id = in.bits("id", in.int32("id length") * 8L).toHex();
        } else {
            subsystem = type == NAMED_SUBSYSTEM ? in.string("subsystem") : "";
            id = encoded ? in.bits("id", in.uint("id length", 8) * 8L).toHex() : in.string("id");
            id = encoded && (flags & PADDED) != 0 && !id.isEmpty() ? id.substring(1) : id;
        }
        in.end();
        return new UniqueId(type, subsystem, id, encoded);
    }

    /** This id with the name that its type has in a release. The name does not travel. */
    @Internal
    public UniqueId namedAsIn(Release release) {
        return type == FIRST_VARYING
                ? new UniqueId(type, FIRST_VARYING_BY_RELEASE.getOrDefault(release.name(), ""), id, encoded)
                : this;
    }

    public void write(BitWriter out) {
        boolean padded = encoded && id.length() % 2 != 0;
        int flags = encoded ? ENCODED | (id.isEmpty() ? IS_EMPTY : 0) | (padded ? PADDED : 0) : 0;
        out.uint((type << 3) | flags, 8);
        if (encoded && id.isEmpty()) {
            return;
        }
        if (encoded && type == ACCOUNT_ID) {
            out.uint(Integer.parseInt(subsystem), 8).int32(id.length() / 2).bits(Bits.ofHex(id));
            return;
        }
        if (type == NAMED_SUBSYSTEM) {
            out.string(subsystem);
        }
        if (encoded) {
            out.uint((id.length() + 1) / 2, 8).bits(Bits.ofHex(padded ? "0" + id : id));
        } else {
            out.string(id);
        }
    }

    /** The id that text such as {@code STEAM:7656} spells. Without a subsystem in it, this one's is kept. */
    public UniqueId replaced(String text) {
        int colon = text.indexOf(':');
        String prefix = text.substring(0, Math.max(0, colon));
        String digits = text.substring(colon + 1);
        boolean hex = digits.matches("[0-9a-f]{1,510}") && (digits.length() % 2 == 0 || digits.matches("\\d+"));
        if (colon < 0 && type == ACCOUNT_ID && hex && digits.length() % 2 == 0) {
            return new UniqueId(type, subsystem, digits, true);
        } else if (colon < 0) {
            return new UniqueId(type == ACCOUNT_ID ? 0 : type, type == ACCOUNT_ID ? "" : subsystem, digits, hex);
        } else if (type == FIRST_VARYING && !subsystem.isEmpty() && prefix.equalsIgnoreCase(subsystem)) {
            return new UniqueId(type, subsystem, digits, hex);
        }
        int known = SUBSYSTEMS.indexOf(prefix.toUpperCase(Locale.ROOT));
        return known >= 0 ? new UniqueId(known, "", digits, hex) : new UniqueId(NAMED_SUBSYSTEM, prefix, digits, hex);
    }

    /** A distinct id of the same form for each number; 0 gives this one. An empty id stays empty. */
    public UniqueId numbered(int number) {
        if (number == 0 || id.isEmpty()) {
            return this;
        } else if (!encoded && !id.matches("\\d+")) {
            return new UniqueId(type, subsystem, id + "-" + (number + 1), false);
        }
        int radix = id.matches("\\d+") ? 10 : 16;
        String counted =
                new BigInteger(id, radix).add(BigInteger.valueOf(number)).toString(radix);
        int width = Math.max(id.length(), type == ACCOUNT_ID ? (counted.length() + 1) / 2 * 2 : counted.length());
        return new UniqueId(type, subsystem, "0".repeat(width - counted.length()) + counted, encoded);
    }

    /** {@code SUBSYSTEM:id}, or the id alone for the default subsystem. Empty if there is no id. */
    @Override
    public String toString() {
        if (id.isEmpty() || type == 0) {
            return id;
        }
        return switch (type) {
            case NAMED_SUBSYSTEM -> subsystem + ":" + id;
            case ACCOUNT_ID -> "account" + subsystem + ":" + id;
            default ->
                (type < FIRST_VARYING ? SUBSYSTEMS.get(type) : subsystem.isEmpty() ? "type" + type : subsystem) + ":"
                        + id;
        };
    }
}

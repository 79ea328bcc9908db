package dev.unbunch.control;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import org.jspecify.annotations.Nullable;

/** One named parameter of a control message. */
public record Parameter(String name, Kind kind) {
    /** How a parameter is encoded. Numbers are held as {@code Long}, text as {@code String} and bytes as {@code Bits}. */
    public enum Kind {
        U8,
        I32,
        U32,
        U64,
        STRING,
        NET_GUID,
        /** A {@link UniqueId}. */
        UNIQUE_ID,
        /** An {@code FGuid}, as its 16 bytes. */
        GUID_128,
        BYTE_ARRAY,
        /** The u16 that ends Hello and Upgrade in newer engines. */
        FEATURES,
        /** A string that the oldest engines leave out. */
        LATE_STRING,
        /** The counted list of u64 that 5.8 adds to Iris errors, as its bytes. */
        HANDLE_LIST,
        /** A NetGUID, until a variant type replaced it. */
        BEACON_ID,
        /** That variant type where it holds a NetGUID: a 1 bit, then the GUID. An Iris handle is left over. */
        BEACON_VARIANT,
        /** A counted list of u64, as its bytes. */
        U64_ARRAY
    }

    /** Returns null if the message does not hold this parameter. */
    @Nullable
    Object read(BitReader in, Profile profile) {
        return switch (kind) {
            case U8 -> in.unsigned(name, 8);
            case I32 -> in.signed(name, 32);
            case U32 -> in.unsigned(name, 32);
            case U64 -> in.unsigned(name, 64);
            case STRING -> in.string(name);
            case NET_GUID -> in.packed64(name);
            case UNIQUE_ID -> UniqueId.read(in, name).namedAsIn(profile.release());
            case GUID_128 -> in.bits(name, 128).copy();
            case BYTE_ARRAY -> in.bits(name, in.int32("length") * 8L).copy();
            // Hello is what tells inference whether the field exists, so the bits count for more than the profile.
            case FEATURES ->
                in.remaining() == 16 || (in.remaining() > 16 && profile.has(Gate.HELLO_FEATURES))
                        ? in.unsigned(name, 16)
                        : null;
            case LATE_STRING -> in.hasRemaining() ? in.string(name) : null;
            case HANDLE_LIST ->
                profile.has(Gate.HISTORY_ANCHOR)
                        ? in.bits(name, in.int32("count") * 64L).copy()
                        : null;
            case U64_ARRAY -> in.bits(name, in.int32("count") * 64L).copy();
            case BEACON_ID -> profile.has(Gate.BEACON_ID_VARIANT) || startsGuidVariant(in) ? null : in.packed64(name);
            case BEACON_VARIANT -> startsGuidVariant(in) && in.bit("id type") ? in.packed64(name) : null;
        };
    }

    /** A beacon's login says little of its version, but the variant's one bit shows: all else is whole bytes. */
    private static boolean startsGuidVariant(BitReader in) {
        return in.remaining() % Byte.SIZE == 1 && in.rest().peek(0, 1) == 1;
    }

    void write(BitWriter out, Object value) {
        switch (kind) {
            case U8 -> out.uint((Long) value, 8);
            case FEATURES -> out.uint((Long) value, 16);
            case I32, U32 -> out.uint((Long) value, 32);
            case U64 -> out.uint((Long) value, 64);
            case STRING, LATE_STRING -> out.string((String) value);
            case NET_GUID, BEACON_ID -> out.packed((Long) value);
            case UNIQUE_ID -> ((UniqueId) value).write(out);
            case GUID_128 -> out.bits((Bits) value);
            case BYTE_ARRAY -> out.int32(((Bits) value).byteLength()).bits((Bits) value);
            case BEACON_VARIANT -> out.bit(true).packed((Long) value);
            case HANDLE_LIST, U64_ARRAY ->
                out.int32(((Bits) value).length() / 64).bits((Bits) value);
        }
    }
}

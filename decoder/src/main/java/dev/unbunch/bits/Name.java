package dev.unbunch.bits;

/** An {@code FName}: an index into the engine's built-in table, or text with an instance number. */
public sealed interface Name {
    /** Only indexes below this are sent as numbers. */
    int HARDCODED_LIMIT = 411;

    /** A name from the built-in table. Games extend the table, so an unknown index is shown as a number. */
    record Hardcoded(int index) implements Name {
        @Override
        public String toString() {
            return switch (index) {
                case 0 -> "None";
                case 100 -> "Object";
                case 102 -> "Actor";
                case 204 -> "Default";
                case 217 -> "PersistentLevel";
                case 255 -> "Control";
                case 256 -> "Voice";
                case 282 -> "GameNetDriver";
                case 283 -> "PendingNetDriver";
                case 284 -> "BeaconNetDriver";
                case 286 -> "DemoNetDriver";
                case 287 -> "GameSession";
                case 295 -> "DataStream";
                case 320 -> "Playing";
                case 322 -> "Spectating";
                case 325 -> "Inactive";
                default -> "#" + index;
            };
        }
    }

    /** A name spelled out. Number 0 means no suffix, and k the suffix {@code _(k-1)}. */
    record Spelled(String text, int number) implements Name {
        @Override
        public String toString() {
            return number == 0 ? text : text + "_" + (number - 1);
        }
    }

    static Name read(BitReader in, String field, boolean packedIndex) {
        in.begin(field);
        Name name = in.bit("hardcoded")
                ? new Hardcoded(packedIndex ? in.packed("name index") : in.bounded("name index", HARDCODED_LIMIT))
                : new Spelled(in.string("name text"), in.int32("name number"));
        in.end();
        in.note(name);
        return name;
    }

    default void write(BitWriter out, boolean packedIndex) {
        if (this instanceof Spelled spelled) {
            out.bit(false).string(spelled.text()).int32(spelled.number());
        } else if (packedIndex) {
            out.bit(true).packed(((Hardcoded) this).index());
        } else {
            out.bit(true).bounded(((Hardcoded) this).index(), HARDCODED_LIMIT);
        }
    }
}

package dev.unbunch.session;

import dev.unbunch.bunch.BunchFault;
import java.util.Locale;

/** What kind of {@link Damage} was found. */
public sealed interface Fault {
    /** Its name in {@link Damage#layer}. */
    String layer();

    /** Bits that do not parse. */
    enum Unreadable implements Fault {
        PACKET,
        EXPORTS,
        CONTROL,
        ACTOR,
        IRIS;

        @Override
        public String layer() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A bunch that breaks a rule for reliable order or fragments. */
    record Breach(BunchFault rule) implements Fault {
        @Override
        public String layer() {
            return "bunch";
        }
    }

    /** A content block that contradicts the schema of its class. */
    record Unfit(String className) implements Fault {
        @Override
        public String layer() {
            return className;
        }
    }

    /** Damage that a caller made, and that is known by its layer's name alone. */
    record Other(String layer) implements Fault {}
}

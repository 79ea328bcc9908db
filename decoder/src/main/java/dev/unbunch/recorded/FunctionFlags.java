package dev.unbunch.recorded;

import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.Rpc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The engine's flags of an RPC, which enter the checksum of its export. */
final class FunctionFlags {
    private static final int NET = 0x40;
    private static final int RELIABLE = 0x80;
    private static final int PUBLIC_NATIVE_EVENT = 0x20C00;
    private static final List<Integer> ACCESS = List.of(0x20000, 0x40000, 0x80000);

    /** Final, native, event, has out parameters, has defaults, callable and event in Blueprints, and validated. */
    private static final int[] OPTIONAL = {0x1, 0x400, 0x800, 0x400000, 0x800000, 0x4000000, 0x8000000, 0x80000000};

    private FunctionFlags() {}

    /** Every likely set of flags, as the decimal digits that enter a checksum. */
    private static final class Likely {
        static final TypeIndex FLAGS = new TypeIndex();

        static {
            for (int choice = 0; choice < 2 << OPTIONAL.length; choice++) {
                boolean reliable = choice >> OPTIONAL.length != 0;
                int optional = 0;
                for (int bit = 0; bit < OPTIONAL.length; bit++) {
                    optional |= (choice >> bit & 1) * OPTIONAL[bit];
                }
                for (Rpc.Target target : Rpc.Target.values()) {
                    for (int access : ACCESS) {
                        FLAGS.addBare(Integer.toUnsignedString(required(target, reliable) | optional | access));
                    }
                }
            }
        }
    }

    private static int required(Rpc.Target target, boolean reliable) {
        return NET
                | (reliable ? RELIABLE : 0)
                | switch (target) {
                    case SERVER -> 0x200000;
                    case CLIENT -> 0x1000000;
                    case MULTICAST -> 0x4000;
                };
    }

    static int checksum(Rpc rpc) {
        int flags = required(rpc.target(), rpc.reliable()) | PUBLIC_NATIVE_EVENT;
        return ExportChecksum.text(0, rpc.name() + Integer.toUnsignedString(flags));
    }

    /** The RPC, without parameters, that an export stands for; null if no flags give its checksum. */
    static @Nullable Rpc recover(FieldExports.Field export) {
        TypeIndex.Match match =
                Likely.FLAGS.find(ExportChecksum.text(0, export.name()), ExportChecksum.rewound(export.checksum()));
        int flags = match == null ? 0 : Integer.parseUnsignedInt(match.name());
        for (Rpc.Target target : Rpc.Target.values()) {
            if ((flags & required(target, false)) == required(target, false)) {
                return new Rpc(export.name(), target, (flags & RELIABLE) != 0, List.of());
            }
        }
        return null;
    }
}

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

    private static int required(Rpc.Target target, boolean reliable) {
        return NET
                | (reliable ? RELIABLE : 0)
                | switch (target) {
                    case SERVER -> 0x200000;
                    case CLIENT -> 0x1000000;
                    case MULTICAST -> 0x4000;
                };
    }

    private static int checksum(int afterName, int flags) {
        return ExportChecksum.text(afterName, Integer.toUnsignedString(flags));
    }

    static int checksum(Rpc rpc) {
        return checksum(
                ExportChecksum.text(0, rpc.name()), required(rpc.target(), rpc.reliable()) | PUBLIC_NATIVE_EVENT);
    }

    /** The RPC, without parameters, that an export stands for; null if no flags give its checksum. */
    static @Nullable Rpc recover(FieldExports.Field export) {
        int afterName = ExportChecksum.text(0, export.name());
        for (int choice = 0; choice < 2 << OPTIONAL.length; choice++) {
            boolean reliable = choice >> OPTIONAL.length != 0;
            int optional = 0;
            for (int bit = 0; bit < OPTIONAL.length; bit++) {
                optional |= (choice >> bit & 1) * OPTIONAL[bit];
            }
            for (Rpc.Target target : Rpc.Target.values()) {
                for (int access : ACCESS) {
                    if (checksum(afterName, required(target, reliable) | optional | access) == export.checksum()) {
                        return new Rpc(export.name(), target, reliable, List.of());
                    }
                }
            }
        }
        return null;
    }
}

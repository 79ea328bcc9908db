package dev.unbunch.table;

import dev.unbunch.packet.Packet;
import dev.unbunch.session.PacketEvent;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far a packet could be read: the {@code status} column of {@code packets}. */
public enum PacketStatus {
    DECODED,
    ENCRYPTED,
    CUT,
    DAMAGED;

    private final String label = name().toLowerCase(Locale.ROOT);

    static PacketStatus of(PacketEvent event) {
        if (event.packet() instanceof Packet.Opaque) {
            return ENCRYPTED;
        }
        return event.datagram().isCut() ? CUT : event.packet() instanceof Packet.Damaged ? DAMAGED : DECODED;
    }

    /** From a cell of the column. What this release does not know counts as damaged. */
    public static PacketStatus ofCell(@Nullable Object cell) {
        return Stream.of(values())
                .filter(status -> status.label.equals(cell))
                .findAny()
                .orElse(DAMAGED);
    }

    @Override
    public String toString() {
        return label;
    }
}

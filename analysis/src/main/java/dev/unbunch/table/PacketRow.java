package dev.unbunch.table;

import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Delivery;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.source.SessionInfo;
import org.jspecify.annotations.Nullable;

/** What {@code packets} says of one packet, kept while it waits for its verdict. A number that it lacks is negative. */
public final class PacketRow implements Comparable<PacketRow> {
    private final SessionInfo session;
    private final int connectionId;
    private final long time;

    final long number;

    /** The packet number that does not wrap, by which a verdict names it. */
    final long sequence;

    final Direction direction;
    final PacketEvent.Order order;
    final PacketStatus status;
    final int bytes;
    final boolean isHandshake;
    final @Nullable Object handshake;
    final int seq;
    final int ack;
    final int jitterClock;
    final int frameTime;
    final int bunches;
    final @Nullable String error;
    final int errorBit;

    Delivery delivery = Delivery.UNKNOWN;
    private String notes = "";

    PacketRow(SessionInfo session, Connection connection, PacketEvent event) {
        this.session = session;
        connectionId = connection.id();
        time = event.datagram().time();
        number = event.datagram().number();
        sequence = event.sequence();
        direction = event.direction();
        order = event.order();
        status = PacketStatus.of(event);
        bytes = event.datagram().size();
        Packet packet = event.packet();
        isHandshake = packet.isHandshake();
        handshake = packet instanceof Packet.Greeting greeting
                ? greeting.handshake().type()
                : packet instanceof Packet.Authentication auth ? auth.message().type() : null;
        PacketHeader header = packet.header();
        seq = header == null ? -1 : header.sequence();
        ack = header == null ? -1 : header.ack();
        jitterClock = header == null ? -1 : header.info().jitterClock();
        frameTime = header == null ? -1 : header.info().frameTime();
        bunches = packet instanceof Packet.Data data ? data.bunches().size() : -1;
        error = packet instanceof Packet.Damaged damaged ? damaged.reason() : null;
        errorBit = packet instanceof Packet.Damaged damaged ? damaged.bitOffset() : -1;
    }

    Row<PacketRow> row() {
        return new Row<>(session, connectionId, number, time, this);
    }

    public @Nullable Object[] cells() {
        return Tables.PACKETS.cells(row());
    }

    /** A few words on what it held. */
    public String notes() {
        return notes;
    }

    void note(String note) {
        notes = notes.isEmpty() ? note : notes + ", " + note;
    }

    /** In frame order. */
    @Override
    public int compareTo(PacketRow other) {
        return Long.compare(number, other.number);
    }
}

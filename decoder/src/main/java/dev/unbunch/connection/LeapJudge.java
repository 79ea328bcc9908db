package dev.unbunch.connection;

import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;

/** Tells a step of the capture's clock from a wait, by what the packet after the leap says of its sender. */
final class LeapJudge {
    private static final long MINUTE = 60_000_000_000L;

    /** No engine keeps a silent connection for this long. */
    static final long LONGEST_SILENCE = 30 * MINUTE;

    /** Without packet numbers, a shorter leap may be a hole between two captures of one connection. */
    private static final long LONGEST_HOLE = 12 * 60 * MINUTE;

    /** With more packets absent, the sender's clock has had time to go round. */
    private static final int MAX_TIMED_LEAD = 3;

    private LeapJudge() {}

    static boolean isStep(ConnectionDecoder decoder, Datagram datagram, long leap) {
        Direction direction = decoder.direction(datagram);
        ObservedStream sender = decoder.stream(direction);
        Packet packet = PacketCodec.read(datagram, direction, decoder.connection.profile());
        if (packet.isHandshake()) {
            return isStepInHandshake(decoder.connection, packet, leap);
        }
        PacketHeader header = packet instanceof Packet.Damaged ? null : packet.header();
        if (header == null || !sender.window.hasSeenAny()) {
            // A sender's first number follows from the handshake's cookie, which shows that nothing is missing in
            // between.
            boolean follows = header != null && sender.window.isContinuedBy(header.sequence());
            return leap < 0 || leap > (follows ? LONGEST_SILENCE : LONGEST_HOLE);
        }
        if (!sender.window.isContinuedBy(header.sequence())) {
            return false;
        }
        int lead = sender.window.lead(header.sequence());
        if (leap < 0) {
            // An older packet that the capture holds late rightly has an older time.
            return lead > 0;
        }
        // Seen in one direction only, packets that the network held up would look the same.
        return leap > LONGEST_SILENCE
                || (lead > 0
                        && lead <= MAX_TIMED_LEAD
                        && decoder.stream(direction.reverse()).window.hasSeenAny()
                        && sender.clock.on(header, datagram.time()) == JitterClock.Testimony.DID_NOT_WAIT);
    }

    private static boolean isStepInHandshake(Connection connection, Packet packet, long leap) {
        // After data it may start the next connection on these ports, at any time.
        if (connection.total(Counter.DATA_PACKETS) > 0) {
            return false;
        }
        // A client may try again hours later, but nobody answers so late.
        boolean answer = packet instanceof Packet.Greeting greeting
                && greeting.handshake().type() != HandshakeType.INITIAL;
        return leap < 0 || (answer && leap > LONGEST_SILENCE);
    }
}

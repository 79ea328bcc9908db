package dev.unbunch.packet;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;

/** The acknowledgement of one packet, sent among the bunches before acks moved into the header. */
public record AckRecord(int sequence, PacketInfo info) {
    static AckRecord read(BitReader in, Direction direction, Profile profile) {
        in.begin("ack record");
        AckRecord ack = new AckRecord(
                in.uint("acknowledged packet", PacketSequence.WIDTH), PacketInfo.read(in, direction, profile));
        in.end();
        return ack;
    }

    void write(BitWriter out, Direction direction, Profile profile) {
        out.uint(sequence, PacketSequence.WIDTH);
        info.write(out, direction, profile);
    }
}

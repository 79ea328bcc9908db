package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Datagram;
import java.util.List;

/**
 * EOS P2P is a WebRTC data channel: STUN and DTLS on one flow, perhaps through a TURN relay. Any other data channel looks
 * the same, so it is never certain. A call does not, since its audio and video are RTP.
 */
final class EosPeers {
    private static final Bits STUN_COOKIE = Bits.ofHex("2112a442");
    private static final int TURN_HEADER_BYTES = 4;
    private static final int MIN_RECORDS = 4;

    private EosPeers() {}

    static Match match(List<Datagram> sample) {
        boolean stun = false;
        int records = 0;
        for (Datagram datagram : sample) {
            Bits payload = withoutTurn(datagram.payload());
            if (Bytes.holds(payload, 4, STUN_COOKIE) && Bytes.u8(payload, 0) < 4) {
                stun = true;
            } else if (DtlsRecords.areApplicationData(payload)) {
                records++;
            } else if (!payload.isEmpty() && Bytes.u8(payload, 0) >> 6 == 2) {
                // RTP and RTCP start with their version, 2.
                return Match.NONE;
            }
        }
        return stun && records >= MIN_RECORDS ? Match.POSSIBLE : Match.NONE;
    }

    /** TURN's ChannelData is a channel from 0x4000 up, a length, the datagram, and up to three bytes of padding. */
    private static Bits withoutTurn(Bits payload) {
        if (payload.byteLength() < TURN_HEADER_BYTES || Bytes.u8(payload, 0) >> 6 != 1) {
            return payload;
        }
        int length = Bytes.bigU16(payload, 2);
        int padding = payload.byteLength() - TURN_HEADER_BYTES - length;
        return padding >= 0 && padding < 4 ? payload.slice(Byte.SIZE * TURN_HEADER_BYTES, Byte.SIZE * length) : payload;
    }
}

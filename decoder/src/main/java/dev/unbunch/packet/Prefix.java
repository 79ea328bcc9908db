package dev.unbunch.packet;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Profile;

/**
 * The ids that start every packet from handshake version 3 on; both are 0 before that.
 *
 * @param sessionId the server's count of non-seamless travels, modulo 4
 * @param clientId the client's count of connections, modulo 8
 */
public record Prefix(int sessionId, int clientId) {
    public static final Prefix ZERO = new Prefix(0, 0);

    /** The width of both ids together. */
    public static final int ID_BITS = 5;

    /** Reads the magic and the ids. The magic's value is not checked: framing is the stronger test. */
    static Prefix read(BitReader in, Profile profile) {
        if (!profile.magic().isEmpty()) {
            in.bits("magic", profile.magic().length());
        }
        return profile.handshake().hasIds() ? new Prefix(in.uint("session id", 2), in.uint("client id", 3)) : ZERO;
    }

    void write(BitWriter out, Profile profile) {
        out.bits(profile.magic());
        if (profile.handshake().hasIds()) {
            out.uint(sessionId, 2).uint(clientId, 3);
        }
    }
}

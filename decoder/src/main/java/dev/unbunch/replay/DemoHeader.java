package dev.unbunch.replay;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Limits;
import dev.unbunch.profile.Profile;
import java.util.HashMap;
import java.util.Map;

/**
 * The header chunk of a replay.
 *
 * @param version the demo version, which gates the layout of frames and checkpoints
 * @param engine such as {@code 4.23.0}; empty if the header is too old to say
 */
public record DemoHeader(int version, int networkVersion, String engine, String branch, String map, int flags) {
    static final int NEWEST_VERSION = 20;
    static final int LEVEL_STREAMING_FIXES = 0x02;
    static final int DELTA_CHECKPOINTS = 0x04;
    static final int GAME_FRAME_DATA = 0x08;

    private static final int MAGIC = 0x2CF5A13D;
    private static final int MAX_PACKET = 2048;

    /** The first words of the ids of the two custom versions that overrule the plain fields. */
    private static final int DEMO_VERSION_ID = 0x8417998A;

    private static final int NETWORK_VERSION_ID = 0x62915CA3;

    static DemoHeader read(Bits chunk, boolean variant) {
        try {
            return read(new BitReader(chunk), variant, false);
        } catch (WireException e) {
            // Version 17 exists with and without package versions, and nothing says which.
            return read(new BitReader(chunk), variant, true);
        }
    }

    private static DemoHeader read(BitReader in, boolean variant, boolean packageVersionsIn17) {
        if (in.int32("magic") != MAGIC) {
            throw in.error("the demo header's magic is wrong");
        }
        int version = in.int32("demo version");
        Map<Integer, Integer> custom = new HashMap<>();
        for (int left = version >= 19 ? in.checkCount("custom versions", in.int32("custom versions"), 160) : 0;
                left > 0;
                left--) {
            custom.put((int) in.bits("id", 128).peek(0, 32), in.int32("version"));
        }
        in.int32("network checksum");
        int networkVersion = custom.getOrDefault(NETWORK_VERSION_ID, in.int32("network version"));
        in.bits("game network version and replay id", version >= 12 ? 160 : 32);
        String engine =
                version >= 11 ? in.uint("major", 16) + "." + in.uint("minor", 16) + "." + in.uint("patch", 16) : "";
        in.int32("changelist");
        String branch = version >= 11 ? in.string("branch") : "";
        if (variant) {
            in.bits("added by the game", in.int32("added bytes") * 8L);
        }
        if (version >= 18 || (version == 17 && packageVersionsIn17)) {
            in.bits("package versions", 96);
        }
        String map = "";
        for (int left = in.checkCount("levels", in.int32("levels"), 64); left > 0; left--) {
            String level = in.string("level");
            in.int32("level time");
            map = map.isEmpty() ? level : map;
        }
        return new DemoHeader(
                custom.getOrDefault(DEMO_VERSION_ID, version),
                networkVersion,
                engine,
                branch,
                map,
                version >= 9 ? in.int32("flags") : 0);
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** The profile of this recording's packets. */
    public Profile profile(FileHeader file) {
        return internalAck(Profile.stock(Math.max(1, Math.min(networkVersion, 255))))
                .with(Gate.SCRAMBLED_BLOCKS, file.variant())
                .with(Gate.EXTRA_BUNCH_BIT, file.variant());
    }

    /** A profile as a recording uses it: no handshake, no header, longer packets, and no practical limit on a bunch. */
    public static Profile internalAck(Profile wire) {
        Limits limits = new Limits(
                wire.limits().reliableBuffer(), 16 << 20, wire.limits().maxChannels());
        return wire.toBuilder()
                .gate(Gate.INTERNAL_ACK, true)
                .handshake(HandshakeFormat.NONE)
                .maxPacket(MAX_PACKET)
                .limits(limits)
                .build();
    }
}

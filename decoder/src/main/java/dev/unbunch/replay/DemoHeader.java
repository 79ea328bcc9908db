package dev.unbunch.replay;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Limits;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Wrapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The header chunk of a replay.
 *
 * @param version the demo version, which gates the layout of frames and checkpoints
 * @param checksum the network checksum
 * @param engine such as {@code 4.23.0}; empty if the header is too old to say
 * @param provenance null unless unbunch made the recording
 */
public record DemoHeader(
        int version,
        int networkVersion,
        int checksum,
        String engine,
        String branch,
        String map,
        int flags,
        @Nullable Provenance provenance) {
    static final int NEWEST_VERSION = 20;
    static final int LEVEL_STREAMING_FIXES = 0x02;
    static final int DELTA_CHECKPOINTS = 0x04;
    static final int GAME_FRAME_DATA = 0x08;

    private static final int MAGIC = 0x2CF5A13D;
    private static final int MAX_PACKET = 2048;
    private static final int CUSTOM_VERSIONS = 19;

    /** The ids of the two custom versions that overrule the plain fields. */
    private static final Bits DEMO_VERSION_ID = FileHeader.guid(0x8417998A, 0xBBC043EC, 0x81B3D119, 0x072D2722);

    private static final Bits NETWORK_VERSION_ID = FileHeader.guid(0x62915CA3, 0x1C8E4BF7, 0xA30E12C7, 0xC8219DF7);

    /** The header of a new recording, in a demo version that real recordings of that age have. */
    public static DemoHeader of(Provenance provenance, int checksum, String map) {
        int networkVersion = provenance.wire().networkVersion();
        String engine = provenance.wire().release().name() + ".0";
        return new DemoHeader(
                networkVersion >= 32 ? CUSTOM_VERSIONS : 14,
                networkVersion,
                checksum,
                engine,
                "unbunch",
                map,
                0,
                provenance);
    }

    /** Reads the body of a header chunk; {@code variant} is as in the {@link FileHeader}. */
    public static DemoHeader read(Bits chunk, boolean variant) {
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
        Map<Bits, Integer> custom = new HashMap<>();
        for (int left = version >= CUSTOM_VERSIONS
                        ? in.checkCount("custom versions", in.int32("custom versions"), 160)
                        : 0;
                left > 0;
                left--) {
            custom.put(in.bits("id", 128), in.int32("version"));
        }
        int checksum = in.int32("network checksum");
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
        int flags = version >= 9 ? in.int32("flags") : 0;
        return new DemoHeader(
                custom.getOrDefault(DEMO_VERSION_ID, version),
                networkVersion,
                checksum,
                engine,
                branch,
                map,
                flags,
                Provenance.of(readGameStrings(in)));
    }

    /** Nothing after them is needed, so a header that a game has changed from here on still serves. */
    private static List<String> readGameStrings(BitReader in) {
        try {
            List<String> strings = new ArrayList<>();
            for (int left = in.checkCount("game strings", in.int32("game strings"), 32); left > 0; left--) {
                strings.add(in.string("game string"));
            }
            return strings;
        } catch (WireException e) {
            return List.of();
        }
    }

    /** Writes a header made by {@link #of}. */
    Bits toBits() {
        BitWriter out = new BitWriter().int32(MAGIC).int32(version);
        if (hasCustomVersions()) {
            out.int32(2)
                    .bits(DEMO_VERSION_ID)
                    .int32(version)
                    .bits(NETWORK_VERSION_ID)
                    .int32(networkVersion);
        }
        out.int32(checksum).int32(networkVersion).int32(0).bits(FileHeader.guid(0, 0, 0, 0));
        Stream.of(engine.split("\\.", -1)).forEach(part -> out.uint(Integer.parseInt(part), 16));
        out.int32(0).string(branch);
        if (hasCustomVersions()) {
            // The package versions of the oldest release with this header.
            out.int32(522).int32(1009).int32(0);
        }
        List<String> strings = requireNonNull(provenance).toStrings();
        out.int32(1).string(map).int32(0).int32(flags).int32(strings.size());
        strings.forEach(out::string);
        if (hasCustomVersions()) {
            // No recording limits and no platform; the build configuration and target of a shipped client.
            out.float32(-1)
                    .float32(-1)
                    .float32(-1)
                    .float32(-1)
                    .string("")
                    .uint(4, 8)
                    .uint(3, 8);
        }
        return out.toBits();
    }

    boolean hasCustomVersions() {
        return version >= CUSTOM_VERSIONS;
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** Whether its content blocks are as they were on the wire. */
    public boolean isWireForm() {
        return provenance != null && provenance.wireForm();
    }

    /** The profile of this recording's packets. */
    public Profile profile(FileHeader file) {
        if (provenance != null) {
            return internalAck(provenance.wire());
        }
        return internalAck(Profile.stock(Math.max(1, Math.min(networkVersion, 255))))
                .with(Gate.SCRAMBLED_BLOCKS, file.variant())
                .with(Gate.EXTRA_BUNCH_BIT, file.variant());
    }

    /** A profile as a recording uses it: nothing around the bunches, longer packets, and no practical limit on a bunch. */
    public static Profile internalAck(Profile wire) {
        Limits limits = new Limits(
                wire.limits().reliableBuffer(), 16 << 20, wire.limits().maxChannels());
        return wire.toBuilder()
                .gate(Gate.INTERNAL_ACK, true)
                .handshake(HandshakeFormat.NONE)
                .magic(Bits.EMPTY)
                .layers(List.of())
                .extraHeaderBits(0)
                .wrapper(Direction.CLIENT_TO_SERVER, Wrapper.NONE)
                .wrapper(Direction.SERVER_TO_CLIENT, Wrapper.NONE)
                .maxPacket(MAX_PACKET)
                .limits(limits)
                .build();
    }
}

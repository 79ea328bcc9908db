package dev.unbunch.redact;

import dev.unbunch.bits.BitCanvas;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.FieldList;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.SteamAuth;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Reads each packet once more, and keeps of it only the parts that it can name. The result has the same length. */
final class PacketScrubber {
    /** The start of a cookie gives both ends their first packet numbers. */
    private static final int COOKIE_SEQUENCES = 32;

    private final boolean keepUnreadable;
    private final Replacements replacements;
    private final CleanBunches bunches;

    /** With its cookie, a stranger could take over a connection that is still open. */
    private final Map<Cookie, Bits> cookies = new HashMap<>();

    /** Packets that are cut, damaged, encrypted or an unknown handler's own. */
    long unreadable;

    /** Packets with a wrapper, or with bits that the game added to the header or the handshake. */
    long extended;

    PacketScrubber(boolean keepUnreadable, Replacements replacements, CleanBunches bunches) {
        this.keepUnreadable = keepUnreadable;
        this.replacements = replacements;
        this.bunches = bunches;
    }

    /** @param numbered whether its number follows on from its neighbours', so that its header is known to be one */
    Bits scrub(Bits payload, boolean cut, Direction direction, Profile profile, boolean numbered) {
        FieldList fields = new FieldList();
        Packet packet = PacketCodec.read(new BitReader(payload, fields), cut, direction, profile);
        BitCanvas canvas = new BitCanvas(payload).put(payload, replacements.apply(payload));
        if (packet instanceof Packet.Data data) {
            data.bunches().forEach(bunch -> bunches.scrub(bunch, canvas));
        } else if (packet instanceof Packet.Greeting) {
            fields.runs("cookie", "original cookie").forEach(cookie -> replaceCookie(cookie, canvas));
        } else if (packet instanceof Packet.Authentication auth) {
            blankRequest(auth.message(), payload, fields, canvas);
        } else {
            unreadable++;
            if (keepUnreadable) {
                return canvas.toBits();
            } else if (packet instanceof Packet.Opaque) {
                // Zeros would not pass for ciphertext, and the copy would lose the connection.
                fields.runs("encrypted or compressed").forEach(run -> canvas.put(run, noise(unreadable, run.length())));
            } else {
                int kept = Math.min(payload.length(), keptBits(packet, direction, profile, numbered));
                canvas.blank(payload.slice(kept, payload.length() - kept));
            }
        }
        List<Bits> added = new ArrayList<>(fields.runs("wrapper", "added by the game", "padding"));
        int tail = Math.min(
                payload.length(),
                cut ? 0 : Byte.SIZE * profile.wrapper(direction).tailBytes());
        added.add(payload.slice(payload.length() - tail, tail));
        added.forEach(canvas::blank);
        extended += added.stream().anyMatch(run -> !run.isEmpty()) ? 1 : 0;
        return canvas.toBits();
    }

    /** The ticket stays hex, so that the copy is still read as SteamAuth. */
    private static void blankRequest(SteamAuth message, Bits payload, FieldList fields, BitCanvas canvas) {
        for (FieldList.Field field : fields.all()) {
            if (field.name().equals("Steam id")) {
                int digits = message.ticket().length();
                canvas.blank(payload.slice(field.offset(), field.width()))
                        .put(
                                payload.slice(field.offset() - Byte.SIZE * (digits + 1), Byte.SIZE * digits),
                                "0".repeat(digits));
            }
        }
    }

    private static int keptBits(Packet packet, Direction direction, Profile profile, boolean numbered) {
        PacketHeader header = packet.header();
        if (header == null || !numbered) {
            return PacketCodec.handshakeBit(direction, profile) + 1;
        }
        Bits empty = PacketCodec.write(new Packet.Data(Prefix.ZERO, header, List.of(), List.of()), direction, profile);
        return empty.length() - PacketCodec.paddingBits(empty, direction, profile);
    }

    private void replaceCookie(Bits cookie, BitCanvas canvas) {
        if (!new Cookie(cookie).isZero()) {
            Bits rest = cookie.slice(COOKIE_SEQUENCES, Cookie.WIDTH - COOKIE_SEQUENCES);
            int number = cookies.size();
            canvas.put(rest, cookies.computeIfAbsent(new Cookie(cookie), unused -> noise(-1L - number, rest.length())));
        }
    }

    private static Bits noise(long seed, int length) {
        byte[] bytes = new byte[(length + 7) >>> 3];
        new SplittableRandom(seed).nextBytes(bytes);
        return Bits.of(bytes).slice(0, length);
    }
}

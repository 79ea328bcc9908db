package dev.unbunch.driver;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketInfo;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Limits;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Fills packets with bunches and sends them, keeping account of the rate. */
final class PacketSender {
    private static final long KEEP_ALIVE = DriverSettings.SECOND / 5;

    /** The most that a bunch header takes with a built-in channel name. */
    private static final int MAX_BUNCH_HEADER = 80;

    private final Profile profile;
    private final Direction direction;
    private final Prefix prefix;
    private final PacketNotify notify;
    private final EncryptionLayer encryption;
    private final Consumer<Bits> out;
    private final int capacity;
    private final boolean internalAck;
    private final boolean asksFrameTime;
    private List<Bunch> bunches = new ArrayList<>();
    private List<PacketNotify.Fate> watchers = new ArrayList<>();
    private int filled;
    private long now;
    private long lastSent;
    private long frameTime;
    private double debtBytes;
    private boolean acksDue;
    int rate;
    boolean frameTimeWanted;

    PacketSender(
            DriverSettings settings,
            Direction direction,
            Prefix prefix,
            PacketNotify notify,
            EncryptionLayer encryption,
            Consumer<Bits> out,
            long now) {
        profile = settings.profile();
        internalAck = profile.has(Gate.INTERNAL_ACK);
        this.direction = direction;
        this.prefix = prefix;
        this.notify = notify;
        this.encryption = encryption;
        this.out = out;
        this.now = now;
        lastSent = now;
        rate = settings.maxRate();
        asksFrameTime = settings.asksFrameTime();
        PacketHeader longest =
                new PacketHeader(0, 0, Bits.of(new byte[PacketHeader.MAX_HISTORY / 8]), new PacketInfo(0, true, 0, 0));
        capacity = profile.maxPacket() * 8
                - PacketCodec.write(new Packet.Data(prefix, longest, List.of(), List.of()), direction, profile)
                        .length()
                - (settings.encryption() == null
                        ? 0
                        : settings.encryption().framing().overheadBits());
    }

    int maxPayloadBits() {
        return capacity - MAX_BUNCH_HEADER;
    }

    /** Starts a tick. Unused bandwidth is saved up for two ticks at most. */
    void advance(long time) {
        frameTime = time - now;
        now = time;
        double allowance = (double) rate * frameTime / DriverSettings.SECOND;
        debtBytes = Math.max(debtBytes - allowance, -2 * allowance);
    }

    boolean isSaturated() {
        return !internalAck && debtBytes + filled / 8.0 > 0;
    }

    void acknowledgeSoon() {
        acksDue = true;
    }

    void add(Bunch bunch, PacketNotify.Fate watcher) {
        int bits = bunch.headerBits(profile) + bunch.payload().length() + (profile.has(Gate.ACK_HISTORY) ? 0 : 1);
        if (filled + bits > capacity) {
            send();
        }
        bunches.add(bunch);
        watchers.add(watcher);
        filled += bits;
    }

    void flush() {
        if (!bunches.isEmpty() || acksDue || (!internalAck && now - lastSent >= KEEP_ALIVE)) {
            send();
        }
    }

    private void send() {
        int milliseconds = (int) Math.floorMod(now / 1_000_000, 1000L);
        PacketInfo info = new PacketInfo(
                milliseconds,
                direction.fromServer() ? frameTimeWanted : asksFrameTime,
                (int) Math.min(255, frameTime / 1_000_000),
                0);
        List<PacketNotify.Fate> waiting = watchers;
        PacketHeader header = internalAck
                ? PacketHeader.sequenceOnly(PacketHeader.NO_SEQUENCE)
                : notify.nextHeader(now, info, waiting);
        Bits payload = encryption.seal(
                PacketCodec.write(new Packet.Data(prefix, header, List.of(), bunches), direction, profile), direction);
        bunches = new ArrayList<>();
        watchers = new ArrayList<>();
        filled = 0;
        acksDue = false;
        lastSent = now;
        debtBytes += payload.byteLength() + Limits.IP_OVERHEAD;
        out.accept(payload);
        if (internalAck) {
            waiting.forEach(watcher -> watcher.decided(true));
        }
    }
}

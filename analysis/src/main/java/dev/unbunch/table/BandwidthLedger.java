package dev.unbunch.table;

import dev.unbunch.actor.ExportSection;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import dev.unbunch.session.Spending;
import dev.unbunch.source.SessionInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives every bit of one connection's UDP payloads to exactly one cause. */
final class BandwidthLedger implements SessionListener {
    /** What bits were spent on. */
    enum Category {
        HANDSHAKE,
        PACKET_HEADER,
        BUNCH_HEADER,
        CONTROL,
        EXPORTS,
        SPAWN,
        PAYLOAD,
        RESEND,
        VOICE,
        IRIS,
        ENCRYPTED,
        DAMAGED,
        PADDING;

        private final String label = name().toLowerCase(Locale.ROOT);

        @Override
        public String toString() {
            return label;
        }
    }

    record Cause(
            Direction direction,
            Category category,
            @Nullable String className,
            @Nullable String subobject) {}

    /** {@code second} counts from the session's start. */
    record Item(long second, long firstPacket, Cause cause, long bits) {}

    private static final List<Category> CATEGORIES = List.of(Category.values());

    private final SessionInfo session;
    private final Consumer<Item> out;
    private final Map<Cause, long[]> spent = new LinkedHashMap<>();

    /** The causes that name no class, by direction and category. Every packet has several, so they are not hashed. */
    private final long[] unnamed = new long[2 * CATEGORIES.size()];

    /** Actor payload that has been seen and not yet delivered. What is left at the end belonged to no whole bunch. */
    private final long[] undelivered = new long[2];

    private long second = Long.MIN_VALUE;
    private long firstPacket;

    /** Whether the packet being decoded is in the window. */
    private boolean counting;

    BandwidthLedger(SessionInfo session, Consumer<Item> out) {
        this.session = session;
        this.out = out;
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        Datagram datagram = event.datagram();
        long now = (long) Math.floor(session.seconds(datagram.time()));
        if (now > second) {
            flush();
            second = now;
            firstPacket = datagram.number();
        }
        counting = connection.window().contains(datagram.time());
        long bits = datagram.size() * 8L;
        Direction direction = event.direction();
        if (event.packet() instanceof Packet.Data data) {
            book(direction, Category.ENCRYPTED, bits - datagram.payload().length());
            bits = datagram.payload().length();
            int padding = PacketCodec.paddingBits(datagram.payload(), direction, connection.profile());
            book(direction, Category.PADDING, padding);
            for (int i = 0; i < data.bunches().size(); i++) {
                Bunch bunch = data.bunches().get(i);
                int header = bunch.headerBits(connection.profile());
                book(direction, Category.BUNCH_HEADER, header);
                bits -= header + bunch.payload().length();
            }
            book(direction, Category.PACKET_HEADER, bits - padding);
        } else {
            book(
                    direction,
                    event.packet() instanceof Packet.Greeting || event.packet() instanceof Packet.Authentication
                            ? Category.HANDSHAKE
                            : event.packet() instanceof Packet.Opaque ? Category.ENCRYPTED : Category.DAMAGED,
                    bits);
        }
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        Direction direction = packet.direction();
        int bits = bunch.payload().length();
        if (resent || packet.order() == PacketEvent.Order.DUPLICATE) {
            book(direction, Category.RESEND, bits);
            return;
        }
        int exports = exportBits(bunch);
        book(direction, Category.EXPORTS, exports);
        switch (type) {
            case ACTOR, DATA_STREAM -> undelivered[side(direction)] += bits - exports;
            case CONTROL -> book(direction, Category.CONTROL, bits - exports);
            case VOICE -> book(direction, Category.VOICE, bits - exports);

            case OTHER -> book(direction, Category.PAYLOAD, bits - exports);
        }
    }

    private static int exportBits(Bunch bunch) {
        if (!bunch.is(Bunch.HAS_EXPORTS | Bunch.PARTIAL_CUSTOM_EXPORTS_FINAL)) {
            return 0;
        } else if (bunch.isPartial()) {
            return bunch.payload().length();
        }
        try {
            BitReader in = new BitReader(bunch.payload());
            ExportSection.read(in);
            return in.position();
        } catch (WireException e) {
            return bunch.payload().length();
        }
    }

    @Override
    public boolean wantsSpending() {
        return true;
    }

    @Override
    public void spent(
            Connection connection,
            Arrival arrival,
            @Nullable Actor actor,
            Spending purpose,
            @Nullable String subobject,
            int bits) {
        Direction direction = arrival.direction();
        if (connection.isRecording() && !direction.fromServer()) {
            // The client's side of a recording is in no packet.
            return;
        }
        undelivered[side(direction)] -= bits;
        Category category = switch (purpose) {
            case SPAWN -> Category.SPAWN;
            case EXPORTS -> Category.EXPORTS;
            case PAYLOAD -> Category.PAYLOAD;
            case RESEND -> Category.RESEND;
            case IRIS -> Category.IRIS;
            case DAMAGED -> Category.DAMAGED;
        };
        if (bits != 0 && counting) {
            book(direction, category, actor == null ? null : connection.labelOf(actor), subobject, bits);
        }
    }

    private static int side(Direction direction) {
        return direction.fromServer() ? 1 : 0;
    }

    @SuppressWarnings("EnumOrdinal")
    private void book(Direction direction, Category category, long bits) {
        unnamed[2 * category.ordinal() + side(direction)] += counting ? bits : 0;
    }

    private void book(
            Direction direction, Category category, @Nullable String className, @Nullable String subobject, long bits) {
        if (className == null && subobject == null) {
            book(direction, category, bits);
            return;
        }
        Cause cause = new Cause(direction, category, className, subobject);
        long[] sum = spent.get(cause);
        if (sum == null) {
            spent.put(cause, new long[] {bits});
        } else {
            sum[0] += bits;
        }
    }

    private void flush() {
        for (int i = 0; i < unnamed.length; i++) {
            if (unnamed[i] != 0) {
                Direction direction = i % 2 == 0 ? Direction.CLIENT_TO_SERVER : Direction.SERVER_TO_CLIENT;
                out.accept(new Item(
                        second, firstPacket, new Cause(direction, CATEGORIES.get(i / 2), null, null), unnamed[i]));
                unnamed[i] = 0;
            }
        }
        spent.forEach((cause, bits) -> out.accept(new Item(second, firstPacket, cause, bits[0])));
        spent.clear();
    }

    @Override
    public void connectionEnded(Connection connection) {
        for (Direction direction : Direction.values()) {
            book(direction, Category.DAMAGED, undelivered[side(direction)]);
        }
        flush();
    }
}

package dev.unbunch.handler;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Wrapper;
import org.jspecify.annotations.Nullable;

/** The bytes that a game puts around each datagram. They stay as they are, and {@code inner} gets what is between. */
record WrapperHandler(Profile profile, PacketHandler inner) implements PacketHandler {
    /** Empty if the datagram is too short to have a wrapper. */
    static Bits inside(Bits datagram, Wrapper wrapper) {
        int length = datagram.length() - Byte.SIZE * (wrapper.headBytes() + wrapper.tailBytes());
        return length <= 0 ? Bits.EMPTY : datagram.slice(Byte.SIZE * wrapper.headBytes(), length);
    }

    @Override
    public @Nullable Bits open(Bits datagram, Direction direction) {
        Bits opened = inner.open(inside(datagram, profile.wrapper(direction)), direction);
        return opened == null ? null : withInside(datagram, direction, opened);
    }

    @Override
    public Bits seal(Bits datagram, Direction direction) {
        return withInside(datagram, direction, inner.seal(inside(datagram, profile.wrapper(direction)), direction));
    }

    private Bits withInside(Bits datagram, Direction direction, Bits inside) {
        Wrapper wrapper = profile.wrapper(direction);
        int tail = Byte.SIZE * wrapper.tailBytes();
        return wrapper.equals(Wrapper.NONE)
                ? inside
                : new BitWriter(datagram.byteLength())
                        .bits(datagram.slice(0, Byte.SIZE * wrapper.headBytes()))
                        .bits(inside)
                        .bits(datagram.slice(datagram.length() - tail, tail))
                        .toBits();
    }
}

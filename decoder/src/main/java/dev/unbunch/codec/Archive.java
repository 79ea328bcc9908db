package dev.unbunch.codec;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.WireException;
import dev.unbunch.bits.WireFault;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * One direction of a native serializer. As in the engine, a single description both reads and writes: it names each
 * part in turn, and is told what that part is. A reader gathers the parts into a {@link Struct}, and a writer takes
 * them from one.
 */
abstract sealed class Archive {
    final Encoding encoding;

    private Archive(Encoding encoding) {
        this.encoding = encoding;
    }

    /** The codec of a description. */
    static Codec codec(Consumer<Archive> description) {
        return new Leaf<>(
                Struct.class,
                Struct.EMPTY,
                (in, field, encoding) -> {
                    Reader reader = new Reader(in, encoding);
                    description.accept(reader);
                    return new Struct(reader.parts);
                },
                (out, value, encoding) -> description.accept(new Writer(out, value, encoding)));
    }

    abstract Value part(String name, Codec codec);

    /** A flag of that width, which says whether the part comes later. With {@code inverted}, a set flag says that it does not. */
    abstract boolean flagFor(String name, int width, boolean inverted);

    /** A bit, and the part unless it has its default. */
    abstract void unlessDefault(String name, Codec codec, Value standard);

    /** The length of a list that comes later. */
    abstract int lengthOf(String name, int width);

    /** For a part of which nothing says whether it is sent. A reader assumes; a writer knows. */
    abstract boolean sends(String name, boolean assumed);

    abstract RuntimeException undescribed(String what);

    final boolean since(int major, int minor) {
        return encoding.release().isSince(major, minor);
    }

    final boolean sinceVersion(int networkVersion) {
        return encoding.profile().networkVersion() >= networkVersion;
    }

    final boolean flag(String name) {
        return ((Value.Bool) part(name, Scalars.BOOL)).value();
    }

    final long number(String name, int width) {
        return ((Value.Int) part(name, Scalars.integer(width, false))).value();
    }

    /** Parts of one type, one after another. */
    final void parts(Codec codec, String... names) {
        for (String name : names) {
            part(name, codec);
        }
    }

    final boolean has(String name) {
        return flagFor(name, 1, false);
    }

    final boolean hasUnlessFlagged(String name) {
        return flagFor(name, 1, true);
    }

    final void partIf(boolean present, String name, Codec codec) {
        if (present) {
            part(name, codec);
        }
    }

    /** The name of the struct that a reference stands for; empty for none. */
    final String typeName(String name) {
        long guid = ((Value.Reference) part(name, Scalars.OBJECT)).guid();
        NetObject type = encoding.objects().get(guid);
        if (type == null && guid != 0) {
            throw undescribed("a type that was never named");
        }
        return type == null ? "" : type.name();
    }

    private static final class Reader extends Archive {
        private final BitReader in;
        private final List<Struct.Part> parts = new ArrayList<>();

        Reader(BitReader in, Encoding encoding) {
            super(encoding);
            this.in = in;
        }

        private Value add(String name, Value value) {
            parts.add(new Struct.Part(parts.size() + 1, name, value));
            return value;
        }

        @Override
        Value part(String name, Codec codec) {
            return add(name, codec.read(in, name, encoding));
        }

        @Override
        boolean flagFor(String name, int width, boolean inverted) {
            return Scalars.readFlag(in, name, width) != inverted;
        }

        @Override
        void unlessDefault(String name, Codec codec, Value standard) {
            add(name, in.bit(name) ? codec.read(in, name, encoding) : standard);
        }

        @Override
        int lengthOf(String name, int width) {
            return in.uint(name, width);
        }

        @Override
        boolean sends(String name, boolean assumed) {
            return assumed;
        }

        @Override
        RuntimeException undescribed(String what) {
            return new WireException(in.position(), what + " cannot be read", WireFault.UNDESCRIBED);
        }
    }

    private static final class Writer extends Archive {
        private final BitWriter out;
        private final Struct value;

        Writer(BitWriter out, Struct value, Encoding encoding) {
            super(encoding);
            this.out = out;
            this.value = value;
        }

        @Override
        Value part(String name, Codec codec) {
            Value part = requireNonNull(value.find(name), name);
            codec.write(out, part, encoding);
            return part;
        }

        @Override
        boolean flagFor(String name, int width, boolean inverted) {
            boolean present = value.find(name) != null;
            out.uint(present != inverted ? 1 : 0, width);
            return present;
        }

        @Override
        void unlessDefault(String name, Codec codec, Value standard) {
            boolean differs =
                    !Objects.requireNonNullElse(value.find(name), standard).equals(standard);
            out.bit(differs);
            partIf(differs, name, codec);
        }

        @Override
        int lengthOf(String name, int width) {
            int length = ((Value.Array) requireNonNull(value.find(name), name))
                    .elements()
                    .size();
            out.uint(length, width);
            return length;
        }

        @Override
        boolean sends(String name, boolean assumed) {
            return value.find(name) != null;
        }

        @Override
        RuntimeException undescribed(String what) {
            return new IllegalArgumentException(what + " cannot be written");
        }
    }
}

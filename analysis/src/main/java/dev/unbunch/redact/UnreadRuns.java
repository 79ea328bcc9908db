package dev.unbunch.redact;

import dev.unbunch.bits.BitCanvas;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where a content block's payload has bits that were not read, or text. */
record UnreadRuns(List<Run> runs) {
    static final UnreadRuns NONE = new UnreadRuns(List.of());

    /** {@code characters} is 0 for bits that are no text. */
    record Run(int offset, int length, int characters) {}

    /** The handles and lengths around unread values stay, so that the copy is framed as the original is. */
    static UnreadRuns of(ObjectUpdate update) {
        Bits payload = update.payload();
        ObjectUpdate.Reading reading = update.reading();
        List<Run> runs = new ArrayList<>();
        int framed = reading.depth() == DecodedBlock.Depth.UNFIT ? 0 : reading.knownBits();
        if (update.firstUnreadHandle() >= 0) {
            framed = Math.max(framed, 1) + BitWriter.packedWidth(update.firstUnreadHandle());
        } else if (framed == 0 && update.hasProperties()) {
            // Zeros would read as an empty list of properties.
            framed = 1 + Byte.SIZE;
        }
        if (framed < payload.length()) {
            runs.add(new Run(framed, payload.length() - framed, 0));
        }
        for (MemberValue member : Stream.concat(reading.properties().stream(), reading.calls().stream())
                .toList()) {
            int offset = member.bits().isEmpty() ? 0 : member.bits().offsetIn(payload);
            if (offset < 0) {
                return new UnreadRuns(List.of(new Run(0, payload.length(), 0)));
            }
            if (member.value() == null || !locate(member, offset, runs)) {
                runs.add(new Run(offset, member.bits().length(), 0));
            }
        }
        return runs.isEmpty() ? NONE : new UnreadRuns(List.copyOf(runs));
    }

    /** A value does not know where its parts lie, so they are searched for. Returns false if one is not found. */
    private static boolean locate(MemberValue member, int offset, List<Run> runs) {
        List<Struct.Part> leaves = new ArrayList<>();
        Leaves.visit(member, leaves::add);
        for (Struct.Part leaf : leaves) {
            if (leaf.value() instanceof Value.Raw raw
                    && !locateRaw(leaf.handle(), raw.bits(), member.bits(), offset, runs)) {
                return false;
            } else if (leaf.value() instanceof Value.Text text) {
                locateText(text.value(), member.bits(), offset, runs);
            } else if (leaf.value() instanceof Value.Named named && named.name() instanceof Name.Spelled name) {
                locateText(name.text(), member.bits(), offset, runs);
            }
        }
        return true;
    }

    /** In a recording, unread bits follow their handle and size. On the wire they end their member. */
    private static boolean locateRaw(int handle, Bits raw, Bits member, int offset, List<Run> runs) {
        Bits sent = new BitWriter()
                .packed(handle + 1L)
                .packed(raw.length())
                .bits(raw)
                .toBits();
        List<Integer> ends = new ArrayList<>(
                places(member, sent).stream().map(at -> at + sent.length()).toList());
        if (raw.length() <= member.length()
                && ends.isEmpty()
                && member.slice(member.length() - raw.length(), raw.length()).equals(raw)) {
            ends.add(member.length());
        }
        ends.forEach(end -> runs.add(new Run(offset + end - raw.length(), raw.length(), 0)));
        return !ends.isEmpty();
    }

    /** A gameplay tag has a text too, which is not found since it travels as a number. */
    private static void locateText(String text, Bits member, int offset, List<Run> runs) {
        for (boolean wide : text.isEmpty() ? List.<Boolean>of() : List.of(false, true)) {
            Bits characters = Bits.of(text.getBytes(wide ? StandardCharsets.UTF_16LE : StandardCharsets.ISO_8859_1));
            Bits sent = new BitWriter()
                    .int32(wide ? -text.length() - 1 : text.length() + 1)
                    .bits(characters)
                    .toBits();
            places(member, sent)
                    .forEach(at -> runs.add(new Run(offset + at + Integer.SIZE, characters.length(), text.length())));
        }
    }

    private static List<Integer> places(Bits in, Bits wanted) {
        List<Integer> places = new ArrayList<>(1);
        int width = Math.min(Bits.MAX_PEEK, wanted.length());
        long start = wanted.peek(0, width);
        for (int at = 0; at + wanted.length() <= in.length(); at++) {
            if (in.peek(at, width) == start && in.slice(at, wanted.length()).equals(wanted)) {
                places.add(at);
            }
        }
        return places;
    }

    /** Blanks these runs of a block, which is a view of the canvas's original. */
    void blank(Bits block, BitCanvas canvas) {
        for (Run run : runs) {
            Bits bits = block.slice(run.offset, run.length);
            if (run.characters > 0) {
                canvas.put(bits, "x".repeat(run.characters));
            } else {
                canvas.blank(bits);
            }
        }
    }

    /** The same bits may come again once more is known of their class, so the deeper reading counts. */
    UnreadRuns deeper(UnreadRuns other) {
        return other.unreadBits() < unreadBits() ? other : this;
    }

    private int unreadBits() {
        return runs.stream()
                .mapToInt(run -> run.characters == 0 ? run.length : 0)
                .sum();
    }
}

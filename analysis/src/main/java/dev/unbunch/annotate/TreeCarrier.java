package dev.unbunch.annotate;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.diagnose.Finding;
import dev.unbunch.dissect.FieldTree;
import dev.unbunch.dissect.FieldTree.Tag;
import dev.unbunch.dissect.PacketTree;
import dev.unbunch.dissect.PacketTree.Section;
import dev.unbunch.net.Datagram;
import dev.unbunch.text.Escapes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The trees and findings of one frame as the text that {@code wireshark/unbunch.lua} reads. The Wireshark guide describes
 * its records. A change that an installed plug-in would misread needs a new {@link #VERSION}.
 */
final class TreeCarrier {
    static final int VERSION = 1;

    /** Only a bunch made of thousands of empty blocks comes near it. */
    static final int MAX_CHARS = 1 << 21;

    private static final int MAX_TEXT = 2_000;
    private static final int MAX_DIGEST = 160;

    /** By these the plug-in notices that a frame has been edited since. */
    private static final int CHECKED_BYTES = 8;

    private final Bits frame;
    private final List<Bits> payloads;
    private final StringBuilder out = new StringBuilder();
    private boolean cut;

    /** {@code datagrams} are those that the frame holds or completes. */
    TreeCarrier(Frame frame, List<Datagram> datagrams) {
        this.frame = Bits.ofBytes(frame.data(), frame.offset(), frame.length());
        payloads = new ArrayList<>(datagrams.stream().map(Datagram::payload).toList());
    }

    String write(List<PacketTree> trees, List<Finding> findings, boolean secondCopy) {
        if (secondCopy) {
            add("I", "second copy");
        }
        findings.forEach(finding -> add("F" + finding.severity() + " " + finding.code(), finding.message()));
        for (PacketTree tree : trees) {
            add("P" + tree.connectionId(), tree.summary());
            tree.tags().stream().distinct().forEach(tag -> add("T" + field(tag), tag.value()));
            tree.sections().forEach(this::add);
        }
        if (cut) {
            out.append(
                    "Fwarning tree-too-large The rest of this packet's tree is too large for its comments, so filters miss it; 'unbunch show' prints all of it.|");
        }
        return out.toString();
    }

    private void add(Section section) {
        int offset = section.source() == PacketTree.Source.PACKET ? offsetInFrame(section.bits()) : -1;
        int bytes = section.bits().byteLength();
        if (offset >= 0) {
            // Counted from the end, since Wireshark takes some link headers off the front.
            add(
                    "B" + (frame.length() - offset) / Byte.SIZE + " " + bytes,
                    section.bits()
                            .slice(0, Byte.SIZE * Math.min(bytes, CHECKED_BYTES))
                            .toHex());
        } else {
            add(
                    "D" + section.bits().toHex(),
                    switch (section.source()) {
                        case PACKET -> "Unreal packet";
                        case DECRYPTED_PACKET -> "Decrypted Unreal packet";
                        case WHOLE_BUNCH -> "Whole bunch";
                        case JOINED_PARTS -> "Joined Iris parts";
                    });
        }
        if (section.source() == PacketTree.Source.PACKET || section.source() == PacketTree.Source.DECRYPTED_PACKET) {
            section.fields().forEach(field -> add(field, 0, true));
        } else {
            add("0 0 " + section.bits().length(), section.title());
            section.fields().forEach(field -> add(field, 1, true));
        }
    }

    /** In bits; -1 if the datagram was put together from IP fragments. */
    private int offsetInFrame(Bits payload) {
        int index = payloads.indexOf(payload);
        return index < 0 ? -1 : payloads.remove(index).offsetIn(frame);
    }

    private void add(FieldTree field, int depth, boolean outermost) {
        String digest = outermost ? digest(field) : "";
        add(
                depth + " " + field.offset() + " " + field.width(),
                digest.isEmpty() ? field.text() : field.text() + ": " + digest);
        field.tags().forEach(tag -> add("T" + field(tag), tag.value()));
        field.children().forEach(child -> add(child, depth + 1, false));
    }

    /** What a group holds, so that it can be told from its neighbours while it is collapsed. */
    private static String digest(FieldTree group) {
        Set<String> words = new LinkedHashSet<>();
        collect(group.children(), words);
        return Escapes.clip(String.join(", ", words), MAX_DIGEST);
    }

    private static void collect(List<FieldTree> fields, Set<String> words) {
        for (FieldTree field : fields) {
            for (Tag tag : field.tags()) {
                words.add(
                        switch (tag.kind()) {
                            case CHANNEL -> "channel " + tag.value();
                            case RPC -> tag.value() + "()";
                            case FAULT -> field.name();
                            case CLASS, MESSAGE, PROPERTY -> tag.value();
                        });
            }
            collect(field.children(), words);
        }
    }

    private static String field(Tag tag) {
        return tag.kind().name().toLowerCase(Locale.ROOT);
    }

    /** Only {@code text} may come from the wire. */
    private void add(String head, String text) {
        cut |= out.length() + head.length() > MAX_CHARS;
        if (!cut) {
            out.append(head)
                    .append(' ')
                    .append(Escapes.clip(Escapes.visible(text), MAX_TEXT)
                            .replace("%", "%25")
                            .replace("|", "%7C"))
                    .append('|');
        }
    }
}

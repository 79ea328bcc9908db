package dev.unbunch.dissect;

import dev.unbunch.bits.Bits;
import dev.unbunch.bits.FieldTrace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Collects the fields that a decoder reads into a tree, with each field's place and width in bits. */
final class NodeTrace implements FieldTrace {
    private static final int SHOWN_BYTES = 24;

    final Node root = Node.root();
    private final Deque<Node> open = new ArrayDeque<>(List.of(root));
    private final int base;
    private Node last = root;

    /** {@code base} is added to each offset. */
    NodeTrace(int base) {
        this.base = base;
    }

    @Override
    public void field(String name, int offset, int width, Object value) {
        last = add(name, offset);
        last.width = width;
        if (value instanceof Bits bits) {
            String hex = bits.slice(0, Math.min(bits.length(), SHOWN_BYTES * 8)).toHex();
            last.value = bits.length() > SHOWN_BYTES * 8 ? hex + "..." : hex;
        } else {
            last.value = value instanceof Boolean flag
                    ? (flag ? "1" : "0")
                    : value instanceof String ? "\"" + value + '"' : value.toString();
        }
        if (name.equals("channel index")) {
            last.tag(FieldTree.Kind.CHANNEL, last.value);
        }
    }

    @Override
    public void note(String meaning) {
        last.value = last.value.isEmpty() ? meaning : last.value + " (" + meaning + ")";
    }

    @Override
    public void begin(String group, int offset) {
        open.push(add(group, offset));
    }

    @Override
    public void end(int offset) {
        last = open.pop();
        last.width = base + offset - last.offset;
    }

    private Node add(String name, int offset) {
        Node node = new Node(name, base + offset, -1, "");
        open.element().children.add(node);
        return node;
    }
}

package dev.unbunch.view;

import dev.unbunch.bits.Bits;
import dev.unbunch.bits.FieldTrace;
import dev.unbunch.terminal.TextTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the fields that a decoder reads into a tree, with each field's place and width in bits. */
final class FieldTree implements FieldTrace {
    private static final int SHOWN_BYTES = 24;

    /** The fields with which an update's payload starts: a content block's, an Iris object's and an Iris call's. */
    private static final Set<String> ANNOTATED = Set.of("block payload", "state", "size");

    private static final class Node {
        final String name;
        final int offset;
        final List<Node> children = new ArrayList<>();
        int width = -1;
        String value = "";

        Node(String name, int offset) {
            this.name = name;
            this.offset = offset;
        }
    }

    private final Node root;
    private final Deque<Node> open = new ArrayDeque<>();
    private final int base;
    private Node last;

    FieldTree() {
        this(new Node("", 0), 0);
    }

    private FieldTree(Node root, int base) {
        this.root = root;
        this.base = base;
        open.push(root);
        last = root;
    }

    /** A trace that fills in the inside of the bunch payload at that offset. */
    FieldTree inside(int payloadOffset) {
        for (Node bunch : root.children) {
            for (Node field : bunch.children) {
                if (field.name.equals("payload")
                        && field.offset <= payloadOffset
                        && payloadOffset <= field.offset + field.width) {
                    field.value = "";
                    return new FieldTree(field, payloadOffset);
                }
            }
        }
        return new FieldTree(root, payloadOffset);
    }

    /** Adds a line under the payload of the content block that starts at that offset of this trace. */
    void annotate(int blockOffset, String name, int offset, int width, String text) {
        Node block = find(root, base + blockOffset);
        if (block != null) {
            Node node = new Node(name, base + offset);
            node.width = width;
            node.value = text;
            block.children.add(node);
        }
    }

    private static @Nullable Node find(Node parent, int blockOffset) {
        for (Node child : parent.children) {
            Node found =
                    ANNOTATED.contains(child.name) && child.offset == blockOffset ? child : find(child, blockOffset);
            if (found != null) {
                return found;
            }
        }
        return null;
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

    /** Adds a line that is no field of the decoder's, outside any group that a failure left open. */
    void remark(String name, int offset, int width, String text) {
        Node node = new Node(name, base + offset);
        node.width = width;
        node.value = text;
        root.children.add(node);
    }

    private Node add(String name, int offset) {
        Node node = new Node(name, base + offset);
        open.element().children.add(node);
        return node;
    }

    List<String> lines() {
        TextTable table = new TextTable(">Bit", ">Width", "Field");
        addLines(table, root, "");
        return table.takeLines();
    }

    private static void addLines(TextTable table, Node parent, String indent) {
        for (Node node : parent.children) {
            table.add(
                    Integer.toString(node.offset),
                    node.width < 0 ? "" : Integer.toString(node.width),
                    indent + node.name + (node.value.isEmpty() ? "" : ": " + node.value));
            addLines(table, node, indent + "  ");
        }
    }
}

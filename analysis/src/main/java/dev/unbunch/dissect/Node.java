package dev.unbunch.dissect;

import dev.unbunch.dissect.FieldTree.Kind;
import dev.unbunch.dissect.FieldTree.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link FieldTree} that is still growing. */
final class Node {
    final String name;
    final int offset;
    final List<Tag> tags = new ArrayList<>();
    final List<Node> children = new ArrayList<>();
    int width;
    String value;

    Node(String name, int offset, int width, String value) {
        this.name = name;
        this.offset = offset;
        this.width = width;
        this.value = value;
    }

    /** One that only holds others. */
    static Node root() {
        return new Node("", 0, -1, "");
    }

    static Node fault(String name, int offset, String reason) {
        return new Node(name, offset, -1, reason).tag(Kind.FAULT, reason);
    }

    /** Null adds no tag. */
    Node tag(Kind kind, @Nullable String text) {
        if (text != null) {
            tags.add(new Tag(kind, text));
        }
        return this;
    }

    /** This one and all below it, parents first. */
    Stream<Node> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Node::all));
    }

    /** The first one below it that passes the test, parents first. */
    @Nullable
    Node find(Predicate<Node> test) {
        for (Node child : children) {
            Node found = test.test(child) ? child : child.find(test);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    FieldTree freeze() {
        return new FieldTree(
                name,
                offset,
                width,
                value,
                List.copyOf(tags),
                children.stream().map(Node::freeze).toList());
    }
}

package dev.unbunch.dissect;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.dissect.PacketTree.Section;
import dev.unbunch.dissect.PacketTree.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts the tree of one packet together from its pieces. */
final class TreeAssembly {
    /** The fields with which an update's payload starts: a content block's, an Iris object's and an Iris call's. */
    private static final Set<String> PAYLOADS = Set.of("block payload", "state", "size");

    private record Key(int connectionId, Arrival arrival) {}

    private record Draft(Source source, String title, Bits bits, Node root) {}

    private final Key key;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<Integer, Node> parts = new HashMap<>();
    private final List<FieldTree.Tag> tags = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<String, Integer> updated = new LinkedHashMap<>();
    private Node packet = Node.root();
    private String summary = "";

    private TreeAssembly(Key key) {
        this.key = key;
    }

    /** The trees of one frame. Each connection's pieces must be in the order in which they were made. */
    static List<PacketTree> of(List<Piece> pieces) {
        List<TreeAssembly> trees = new ArrayList<>();
        Map<Key, TreeAssembly> latest = new HashMap<>();
        for (Piece piece : pieces) {
            Key key = new Key(piece.connectionId(), piece.arrival());
            TreeAssembly tree = latest.get(key);
            if (tree == null || piece.part() instanceof Piece.Start) {
                tree = new TreeAssembly(key);
                trees.add(tree);
                latest.put(key, tree);
            }
            tree.add(piece.part());
        }
        return trees.stream()
                .filter(tree -> !tree.drafts.isEmpty())
                .map(TreeAssembly::finish)
                .toList();
    }

    private void add(Piece.Part part) {
        if (part instanceof Piece.Start start) {
            packet = start.root();
            summary = start.summary();
            drafts.add(new Draft(
                    start.decrypted() ? Source.DECRYPTED_PACKET : Source.PACKET, start.title(), start.bits(), packet));
        } else if (part instanceof Piece.Inside inside) {
            Node payload = payloadAround(inside.offset());
            payload.value = "";
            payload.children.addAll(inside.root().children);
            parts.put(inside.id(), inside.root());
        } else if (part instanceof Piece.Apart apart) {
            drafts.add(new Draft(apart.source(), apart.title(), apart.bits(), apart.root()));
            parts.put(apart.id(), apart.root());
        } else if (part instanceof Piece.Under under) {
            add(under);
        } else if (part instanceof Piece.Note note && note.updated()) {
            updated.merge(note.text(), 1, Integer::sum);
        } else if (part instanceof Piece.Note note) {
            notes.add(note.text());
        }
    }

    private void add(Piece.Under under) {
        Node bunch = parts.get(under.id());
        Node block = bunch == null
                ? null
                : bunch.find(node -> node.offset == under.offset() && PAYLOADS.contains(node.name));
        if (block == null) {
            under.root().all().forEach(node -> tags.addAll(node.tags));
        } else {
            block.tags.addAll(under.root().tags);
            block.children.addAll(under.root().children);
        }
    }

    private Node payloadAround(int offset) {
        for (Node bunch : packet.children) {
            for (Node field : bunch.children) {
                if (field.name.equals("payload") && field.offset <= offset && offset <= field.offset + field.width) {
                    return field;
                }
            }
        }
        return packet;
    }

    private PacketTree finish() {
        if (!updated.isEmpty()) {
            notes.add(updated.entrySet().stream()
                    .map(one -> one.getKey() + (one.getValue() == 1 ? "" : " x" + one.getValue()))
                    .collect(Collectors.joining(", ", "update ", "")));
        }
        return new PacketTree(
                key.arrival.number(),
                key.connectionId,
                notes.isEmpty() ? summary : summary + ": " + String.join(", ", notes),
                drafts.stream()
                        .map(draft -> new Section(
                                draft.source,
                                draft.title,
                                draft.bits,
                                draft.root.freeze().children()))
                        .toList(),
                List.copyOf(tags));
    }
}

package dev.unbunch.view;

import dev.unbunch.bunch.Arrival;
import dev.unbunch.session.Connection;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.SessionListener;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tallies how far the blocks of each class can be read. */
public final class SchemaCheck implements SessionListener {
    private static final int MAX_CLASSES = 10_000;

    /** A block that does not end exactly, and the bit of its payload at which reading stops. */
    public record Stop(long packetNumber, int bit, String cause) {}

    /**
     * One class. Its components are keys of {@code schema check --json}.
     *
     * @param first the first block that contradicts the schema, or else the first that is not read whole
     */
    public record ClassResult(
            String className,
            long blocks,
            long exact,
            long partial,
            long opaque,
            long unfit,
            long bits,
            long knownBits,
            @Nullable Stop first) {
        ClassResult plus(ClassResult next) {
            return new ClassResult(
                    className,
                    blocks + next.blocks,
                    exact + next.exact,
                    partial + next.partial,
                    opaque + next.opaque,
                    unfit + next.unfit,
                    bits + next.bits,
                    knownBits + next.knownBits,
                    first == null || (unfit == 0 && next.unfit > 0) ? next.first : first);
        }
    }

    private final Map<String, ClassResult> classes = new HashMap<>();

    @Override
    public boolean wantsBlocks() {
        return true;
    }

    @Override
    public void block(Connection connection, Arrival arrival, DecodedBlock block) {
        if (block.block().payload().isEmpty()) {
            return;
        }
        String label = Objects.toString(block.label(), "(unknown)");
        String name = classes.size() < MAX_CLASSES || classes.containsKey(label) ? label : "(others)";
        ToLongFunction<DecodedBlock.Depth> is = depth -> block.depth() == depth ? 1 : 0;
        Stop stop = block.depth() == DecodedBlock.Depth.EXACT
                ? null
                : new Stop(arrival.number(), block.knownBits(), cause(block));
        classes.merge(
                name,
                new ClassResult(
                        name,
                        1,
                        is.applyAsLong(DecodedBlock.Depth.EXACT),
                        is.applyAsLong(DecodedBlock.Depth.PARTIAL),
                        is.applyAsLong(DecodedBlock.Depth.OPAQUE),
                        is.applyAsLong(DecodedBlock.Depth.UNFIT),
                        block.block().payload().length(),
                        block.error() == null ? block.knownBits() : 0,
                        stop),
                ClassResult::plus);
    }

    private static String cause(DecodedBlock block) {
        if (block.error() != null) {
            return block.error();
        } else if (block.knownBits() == block.block().payload().length()) {
            return Stream.concat(block.properties().stream(), block.calls().stream())
                    .filter(field -> field.value() == null)
                    .findFirst()
                    .map(field -> Objects.toString(field.name(), "field " + field.handle()) + " is not known")
                    .orElse("");
        }
        return block.properties().isEmpty()
                ? "nothing in it is known"
                : "known up to "
                        + block.properties().get(block.properties().size() - 1).name();
    }

    /** Those that contradict the schema first, then the largest. */
    public List<ClassResult> classes() {
        return classes.values().stream()
                .sorted(Comparator.<ClassResult, Boolean>comparing(result -> result.unfit == 0)
                        .thenComparingLong(result -> -result.bits)
                        .thenComparing(ClassResult::className))
                .toList();
    }

    public void print(Console console) {
        TextTable table = new TextTable("Class", ">Blocks", ">Exact", ">Partial", ">Unfit", ">Bits read", "First stop");
        for (ClassResult result : classes()) {
            Stop stop = result.first;
            table.add(
                    Escapes.clip(result.className, 40),
                    Units.count(result.blocks),
                    Units.percent(result.exact, result.blocks),
                    Units.percent(result.partial, result.blocks),
                    Units.count(result.unfit),
                    Units.percent(result.knownBits, result.bits),
                    stop == null ? "" : "packet " + stop.packetNumber + ", bit " + stop.bit + ": " + stop.cause);
        }
        console.table(table);
        long blocks = classes.values().stream().mapToLong(ClassResult::blocks).sum();
        long exact = classes.values().stream().mapToLong(ClassResult::exact).sum();
        console.println(Units.count(exact) + " of " + Units.count(blocks, "block") + " (" + Units.percent(exact, blocks)
                + ") decode exactly");
    }
}

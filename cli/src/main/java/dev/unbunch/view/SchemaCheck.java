package dev.unbunch.view;

import dev.unbunch.merge.Analysis;
import dev.unbunch.merge.Merger;
import dev.unbunch.merge.Totals;
import dev.unbunch.session.Connection;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.SessionListener;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tallies how far the blocks of each class can be read. */
public final class SchemaCheck implements Analysis {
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
                    isOutrankedBy(next) ? next.first : first);
        }

        private boolean isOutrankedBy(ClassResult next) {
            if (first == null || next.first == null) {
                return first == null;
            }
            return (unfit > 0) != (next.unfit > 0) ? unfit == 0 : next.first.packetNumber < first.packetNumber;
        }

        ClassResult named(String name) {
            return new ClassResult(name, blocks, exact, partial, opaque, unfit, bits, knownBits, first);
        }
    }

    private final Totals<String, ClassResult> classes = new Totals<>(MAX_CLASSES, ClassResult::plus);

    @Override
    public SessionListener follow(Connection followed, Merger session) {
        Totals<String, ClassResult> own = new Totals<>(MAX_CLASSES, ClassResult::plus);
        return new SessionListener() {
            @Override
            public boolean wantsUpdates() {
                return true;
            }

            @Override
            public void updated(Connection connection, ObjectUpdate update) {
                if (!update.payload().isEmpty()) {
                    ClassResult result = judge(update);
                    own.add(result.className, result);
                }
            }

            @Override
            public void connectionEnded(Connection connection) {
                session.execute(() -> classes.addAll(own, Function.identity()));
            }
        };
    }

    private static ClassResult judge(ObjectUpdate update) {
        ObjectUpdate.Reading block = update.reading();
        ToLongFunction<DecodedBlock.Depth> is = depth -> block.depth() == depth ? 1 : 0;
        Stop stop = block.depth() == DecodedBlock.Depth.EXACT
                ? null
                : new Stop(
                        update.arrival().number(),
                        block.knownBits(),
                        cause(block, update.payload().length()));
        return new ClassResult(
                Objects.toString(update.object().label(), "(unknown)"),
                1,
                is.applyAsLong(DecodedBlock.Depth.EXACT),
                is.applyAsLong(DecodedBlock.Depth.PARTIAL),
                is.applyAsLong(DecodedBlock.Depth.OPAQUE),
                is.applyAsLong(DecodedBlock.Depth.UNFIT),
                update.payload().length(),
                block.error() == null ? block.knownBits() : 0,
                stop);
    }

    private static String cause(ObjectUpdate.Reading block, int length) {
        if (block.error() != null) {
            return block.error();
        } else if (block.knownBits() == length) {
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
        return Stream.concat(
                        classes.byKey().values().stream(),
                        Stream.ofNullable(classes.others()).map(others -> others.named("(others)")))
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
                    result.className,
                    Units.count(result.blocks),
                    Units.percent(result.exact, result.blocks),
                    Units.percent(result.partial, result.blocks),
                    Units.count(result.unfit),
                    Units.percent(result.knownBits, result.bits),
                    stop == null ? "" : "packet " + stop.packetNumber + ", bit " + stop.bit + ": " + stop.cause);
        }
        console.table(table.narrowFirst(40));
        long blocks = classes().stream().mapToLong(ClassResult::blocks).sum();
        long exact = classes().stream().mapToLong(ClassResult::exact).sum();
        console.println(Units.count(exact) + " of " + Units.count(blocks, "block") + " (" + Units.percent(exact, blocks)
                + ") decode exactly");
        List<String> unfit = classes().stream()
                .filter(result -> result.unfit > 0)
                .map(ClassResult::className)
                .toList();
        if (!unfit.isEmpty()) {
            console.paragraph(
                    "",
                    "These classes contradict the schema, which may be of another build: " + String.join(", ", unfit));
        }
    }
}

package dev.unbunch.recorded;

import static java.util.Objects.requireNonNull;

import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the engine's own structs say about an export. A recording flattens a struct, and leaves out the struct's name. */
final class StockMembers {
    /** A struct or an array on the way to a member. Each one seeds the checksum of what it holds. */
    private record Step(String name, String type) {}

    /** The names of their members are too short to give a seed. {@code FIntVector} has those of any struct of floats. */
    private static final List<String> LETTERED = List.of("FGuid", "FColor", "FLinearColor");

    private final StockClasses stock;
    private final Map<String, Set<List<Step>>> ways = new HashMap<>();

    StockMembers(StockClasses stock) {
        this.stock = stock;
    }

    /** The oldest recordings state their types, and never need this. */
    private void noteAll() {
        for (ClassSchema type : stock.all().classes().values()) {
            note(type.properties(), List.of());
            type.rpcs().forEach(rpc -> note(rpc.parameters(), List.of()));
        }
        for (String name : StockClasses.typeNames()) {
            if (stock.define(name) instanceof ValueType.Struct struct) {
                note(struct.members(), List.of());
            }
        }
    }

    private void note(List<Member> members, List<Step> way) {
        members.forEach(member -> note(member.name(), member.type(), way));
    }

    private void note(String name, ValueType type, List<Step> way) {
        if (type instanceof ValueType.Stock named && stock.define(named.name()) instanceof ValueType.Struct struct) {
            note(struct.members(), then(way, new Step(name, struct.name())));
            return;
        }
        if (!way.isEmpty()) {
            ways.computeIfAbsent(name, unused -> new LinkedHashSet<>()).add(way);
        }
        if (type instanceof ValueType.ArrayType array) {
            note(name, array.element(), then(way, new Step(name, TypeRecovery.ARRAY)));
        }
    }

    private static List<Step> then(List<Step> way, Step step) {
        List<Step> longer = new ArrayList<>(way);
        longer.add(step);
        return longer;
    }

    /** Adds the seeds that a member of this name has in the engine's structs, inside something with one of the outer seeds. */
    synchronized void addSeeds(String member, Collection<Integer> outerSeeds, List<Integer> seeds) {
        if (ways.isEmpty()) {
            noteAll();
        }
        Set<List<Step>> known = ways.get(member);
        if (known == null) {
            return;
        }
        for (int outer : outerSeeds) {
            for (List<Step> way : known) {
                int seed = outer;
                for (Step step : way) {
                    seed = ExportChecksum.property(seed, step.name, step.type, 0);
                }
                seeds.add(seed);
            }
        }
    }

    /** The field's type, if it stands among all the members of a GUID or a colour, in their order and with one seed. */
    TypeRecovery.@Nullable Recovered lettered(FieldExports.Group group, FieldExports.Field field) {
        for (String name : field.name().length() == 1 ? LETTERED : List.<String>of()) {
            List<Member> members = ((ValueType.Struct) requireNonNull(stock.define(name))).members();
            String type = TypeNames.of(members.get(0).type());
            int seed = ExportChecksum.seedOf(field.checksum(), field.name(), type);
            int place = members.stream().map(Member::name).toList().indexOf(field.name());
            boolean whole = place >= 0;
            for (int i = 0; whole && i < members.size(); i++) {
                FieldExports.Field sibling = group.field(field.handle() - place + i);
                whole = sibling != null
                        && sibling.checksum()
                                == ExportChecksum.property(seed, members.get(i).name(), type, 0);
            }
            if (whole) {
                return new TypeRecovery.Recovered(type, seed, 0);
            }
        }
        return null;
    }
}

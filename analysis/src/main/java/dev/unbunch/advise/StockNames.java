package dev.unbunch.advise;

import static java.util.Objects.requireNonNull;

import dev.unbunch.profile.Release;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ReplicatedObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells the engine's own members from a game's. In doubt a member is the engine's, since advice on those cannot be followed. */
final class StockNames {
    private static final Map<StockClasses, StockNames> BY_RELEASE = new ConcurrentHashMap<>();

    private final Map<String, Set<String>> byClass = new HashMap<>();
    private final Set<String> ofAnyClass = new HashSet<>();

    /** As {@code float BaseValue}. */
    private final Set<String> ofStructs = new HashSet<>();

    static StockNames of(Release release) {
        return BY_RELEASE.computeIfAbsent(StockClasses.of(release), StockNames::new);
    }

    private StockNames(StockClasses stock) {
        for (ClassSchema type : stock.all().classes().values()) {
            Set<String> names = new HashSet<>();
            for (ClassSchema owner = type; owner != null; owner = owner.parent()) {
                owner.properties().forEach(property -> names.add(property.name()));
                owner.rpcs().forEach(rpc -> names.add(rpc.name()));
            }
            byClass.put(type.name(), names);
            ofAnyClass.addAll(names);
        }
        for (String name : StockClasses.typeNames()) {
            if (stock.define(name) instanceof ValueType.Struct struct) {
                struct.members().forEach(member -> ofStructs.add(TypeNames.of(member.type()) + " " + member.name()));
            }
        }
    }

    boolean isClass(String name) {
        return byClass.containsKey(name);
    }

    boolean declares(ReplicatedObject object, MemberValue member) {
        String name = requireNonNull(member.name());
        int dot = name.indexOf('.');
        boolean declared = object.declaration() != null;
        Set<String> inherited = declared
                ? byClass.getOrDefault(Objects.requireNonNullElse(object.ancestor(), StockClasses.ACTOR), ofAnyClass)
                : ofAnyClass;
        // A recording names a struct's members without their struct.
        return inherited.contains(dot < 0 ? name : name.substring(0, dot))
                || ((dot >= 0 || !declared)
                        && ofStructs.contains(member.type() + " " + name.substring(name.lastIndexOf('.') + 1)));
    }
}

package dev.unbunch.project;

import dev.unbunch.project.asset.BlueprintClass;
import dev.unbunch.project.asset.MovementPrecision;
import dev.unbunch.project.asset.Variable;
import dev.unbunch.project.cpp.CppClass;
import dev.unbunch.project.cpp.CppConstructor;
import dev.unbunch.project.cpp.CppMember;
import dev.unbunch.project.cpp.CppNames;
import dev.unbunch.project.cpp.CppRpc;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Rpc;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A C++ class or a Blueprint, before its parent has been looked for.
 *
 * @param parent null for a class that derives straight from {@code UObject}
 * @param isActor whether it is known to be an actor without knowing its ancestors
 * @param uncertain whether the build may have other members
 * @param place where it is declared
 */
record ClassDraft(
        String name,
        @Nullable String parent,
        List<Member> properties,
        List<Rpc> rpcs,
        Map<String, String> subobjects,
        MovementPrecision movement,
        boolean isActor,
        boolean uncertain,
        String place) {
    private static final String ROOT = "Object";

    /** The engine's ELifetimeCondition, as far as a schema notes it. */
    private static final List<String> CONDITIONS = List.of("None", "InitialOnly", "OwnerOnly", "SkipOwner");

    boolean hasMembers() {
        return !properties.isEmpty() || !rpcs.isEmpty();
    }

    private static Member.Condition condition(int number) {
        return switch (number) {
            case 1 -> Member.Condition.INITIAL_ONLY;
            case 2 -> Member.Condition.OWNER_ONLY;
            case 3 -> Member.Condition.SKIP_OWNER;
            default -> Member.Condition.NONE;
        };
    }

    static ClassDraft of(CppClass type, CppIndex index, CppTypes types) {
        List<CppMember> sent = CppIndex.sentMembers(type);
        List<Member> properties = new ArrayList<>();
        for (int i = 0; i < sent.size(); i++) {
            CppMember member = sent.get(i);
            properties.add(new Member(
                    TypeBuilder.memberName(member.name()),
                    types.ofProperty(member, type),
                    condition(
                            CONDITIONS.indexOf(index.conditions.getOrDefault(type.name() + "::" + member.name(), ""))),
                    0,
                    false,
                    i > 0 && sent.get(i - 1).offsetRank() == member.offsetRank()));
        }
        List<Rpc> rpcs = type.rpcs().stream()
                .map(rpc -> new Rpc(
                        TypeBuilder.memberName(rpc.name()),
                        Rpc.Target.valueOf(rpc.target().name()),
                        rpc.reliable(),
                        rpc.parameters().stream()
                                .map(one -> new Member(
                                        TypeBuilder.memberName(one.name()), types.of(one.type(), type, rpc.place())))
                                .toList()))
                .toList();
        List<CppConstructor> constructors = index.constructors.getOrDefault(type.name(), List.of());
        String parent = type.parent() == null ? ROOT : CppClass.reflectedName(type.parent());
        boolean isActor = type.name().startsWith("A");
        return new ClassDraft(
                CppClass.reflectedName(type.name()),
                parent.equals(ROOT) ? null : parent,
                properties,
                rpcs,
                subobjectsOf(constructors, index.names),
                isActor ? movementOf(constructors) : MovementPrecision.INHERITED,
                isActor,
                type.uncertain()
                        || index.hasRival(type)
                        || sent.stream().anyMatch(CppMember::uncertain)
                        || type.rpcs().stream().anyMatch(CppRpc::uncertain),
                type.place().toString());
    }

    private static Map<String, String> subobjectsOf(List<CppConstructor> constructors, CppNames names) {
        Map<String, String> subobjects = new TreeMap<>();
        for (CppConstructor constructor : constructors) {
            for (List<CppConstructor.Subobject> list : List.of(constructor.subobjects(), constructor.replacements())) {
                list.forEach(subobject -> names.text(subobject.name())
                        .ifPresent(name -> subobjects.put(name, CppClass.reflectedName(subobject.className()))));
            }
        }
        return subobjects;
    }

    private static MovementPrecision movementOf(List<CppConstructor> constructors) {
        Map<CppConstructor.Quantization, String> levels = new EnumMap<>(CppConstructor.Quantization.class);
        constructors.forEach(constructor -> levels.putAll(constructor.movement()));
        return new MovementPrecision(
                level(MovementPrecision.VectorLevel.values(), levels.get(CppConstructor.Quantization.LOCATION)),
                level(MovementPrecision.VectorLevel.values(), levels.get(CppConstructor.Quantization.VELOCITY)),
                level(MovementPrecision.RotatorLevel.values(), levels.get(CppConstructor.Quantization.ROTATION)));
    }

    private static <E extends Enum<E>> @Nullable E level(E[] levels, @Nullable String cppName) {
        return Stream.of(levels)
                .filter(level -> level.name().replace("_", "").equalsIgnoreCase(cppName))
                .findAny()
                .orElse(null);
    }

    static ClassDraft of(AssetIndex.Saved<BlueprintClass> saved, AssetIndex index, AssetTypes types) {
        BlueprintClass type = saved.asset();
        boolean old = saved.predatesRealNumbers();
        Map<String, String> subobjects = new TreeMap<>();
        type.components().forEach(component -> subobjects.put(component.name(), index.classKey(component.type())));
        String parent = index.classKey(type.parent());
        return new ClassDraft(
                index.keyOf(type.path()),
                parent.equals(ROOT) ? null : parent,
                type.variables().stream()
                        .filter(Variable::replicated)
                        .map(variable -> new Member(
                                TypeBuilder.memberName(variable.name()),
                                types.ofProperty(variable, old, type.path()),
                                condition(variable.condition())))
                        .toList(),
                type.events().stream()
                        .map(event -> new Rpc(
                                TypeBuilder.memberName(event.name()),
                                Rpc.Target.valueOf(event.direction().name()),
                                event.reliable(),
                                types.members(event.parameters(), old, type.path())))
                        .toList(),
                subobjects,
                type.movement(),
                !subobjects.isEmpty(),
                false,
                type.path().toString());
    }
}

package dev.unbunch.project;

import dev.unbunch.project.cpp.CppClass;
import dev.unbunch.project.cpp.CppConstructor;
import dev.unbunch.project.cpp.CppEnum;
import dev.unbunch.project.cpp.CppFile;
import dev.unbunch.project.cpp.CppMember;
import dev.unbunch.project.cpp.CppNames;
import dev.unbunch.project.cpp.CppTraits;
import dev.unbunch.project.cpp.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** A project's C++ declarations by name. Those of a later folder replace those of an earlier one. */
final class CppIndex {
    final CppNames names;

    /** By the name that the wire and the assets have for them. */
    final Map<String, CppClass> classes = new TreeMap<>();

    final Map<String, CppClass> structs = new HashMap<>();
    final Map<String, CppEnum> enums = new HashMap<>();
    final Map<String, CppTraits> traits = new HashMap<>();
    final Map<String, List<CppConstructor>> constructors = new HashMap<>();

    /** By the class and the property, as in {@code AHero::Health}. */
    final Map<String, String> conditions = new HashMap<>();

    /** The declarations that another of the same folder and name contradicts. Only the build knows which counts. */
    private final IdentityHashMap<Object, Place> rivals = new IdentityHashMap<>();

    private final ImportReport report;

    CppIndex(List<FolderContents> folders, ImportReport report) {
        this.report = report;
        names = new CppNames(
                folders.stream().flatMap(folder -> folder.code().stream()).toList());
        folders.forEach(folder -> add(folder.code()));
    }

    private void add(List<CppFile> files) {
        Map<String, CppClass> ownClasses = new HashMap<>();
        Map<String, CppClass> ownStructs = new HashMap<>();
        Map<String, CppEnum> ownEnums = new HashMap<>();
        Map<String, List<CppConstructor>> ownConstructors = new HashMap<>();
        for (CppFile file : files) {
            for (CppClass type : file.classes()) {
                if (type.kind() == CppClass.Kind.STRUCT) {
                    put(ownStructs, type.name(), type, type.place(), CppIndex::signature);
                } else if (type.kind() == CppClass.Kind.CLASS) {
                    put(ownClasses, CppClass.reflectedName(type.name()), type, type.place(), CppIndex::signature);
                }
            }
            for (CppEnum type : file.enums()) {
                if (type.reflected()) {
                    put(ownEnums, type.name(), type, type.place(), CppIndex::signature);
                }
            }
            file.traits().forEach(own -> traits.put(own.struct(), own));
            file.conditions().forEach(own -> conditions.put(own.owner() + "::" + own.property(), own.condition()));
            file.constructors()
                    .forEach(own -> ownConstructors
                            .computeIfAbsent(own.owner(), unused -> new ArrayList<>())
                            .add(own));
        }
        classes.putAll(ownClasses);
        structs.putAll(ownStructs);
        enums.putAll(ownEnums);
        constructors.putAll(ownConstructors);
    }

    private <T> void put(
            Map<String, T> known, String name, T declared, Place place, Function<T, List<String>> signature) {
        T first = known.putIfAbsent(name, declared);
        if (first != null && !signature.apply(first).equals(signature.apply(declared))) {
            rivals.put(first, place);
        }
    }

    private static List<String> signature(CppClass type) {
        List<String> parts = new ArrayList<>(List.of(String.valueOf(type.parent())));
        for (CppMember member : sentMembers(type)) {
            parts.add(member.type() + " " + member.name() + " "
                    + (member.arraySize() == null ? "" : member.arraySize().text()));
        }
        type.rpcs().forEach(rpc -> parts.add(rpc.name() + rpc.parameters()));
        return parts;
    }

    private static List<String> signature(CppEnum type) {
        return type.entries().stream()
                .map(entry -> entry.name() + "="
                        + (entry.value() == null ? "" : entry.value().text()))
                .toList();
    }

    /** A class sends the members that ask for it, and a struct all that do not refuse. */
    static List<CppMember> sentMembers(CppClass type) {
        return type.members().stream()
                .filter(member -> type.kind() == CppClass.Kind.STRUCT
                        ? member.replication() != CppMember.Replication.NOT_REPLICATED
                        : member.replication() == CppMember.Replication.REPLICATED)
                .toList();
    }

    boolean hasRival(Object declared) {
        return rivals.containsKey(declared);
    }

    /** The same for a declaration that the schema needs, so that a rival is worth reporting. */
    boolean reportRival(Object declared, String name) {
        Place place = rivals.get(declared);
        if (place != null) {
            report.gap(ImportReport.Kind.DUPLICATE, name, place);
        }
        return place != null;
    }
}

package dev.unbunch.project;

import dev.unbunch.project.asset.BlueprintClass;
import dev.unbunch.project.asset.ObjectPath;
import dev.unbunch.project.asset.PackageContents;
import dev.unbunch.project.asset.PlacedActor;
import dev.unbunch.project.asset.UserEnum;
import dev.unbunch.project.asset.UserStruct;
import dev.unbunch.schema.StockClasses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a project's packages declare, by path. Those of a later folder replace those of an earlier one. */
final class AssetIndex {
    /** @param predatesRealNumbers as in {@link PackageContents} */
    record Saved<T>(T asset, boolean predatesRealNumbers) {}

    // The engine compares paths ignoring case, and a folder's case on disk can differ from that in a reference.
    final Map<String, Saved<BlueprintClass>> classes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Map<String, Saved<UserStruct>> structs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Map<String, UserEnum> enums = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final List<PlacedActor> actors = new ArrayList<>();
    final Redirects redirects = new Redirects();

    /** How many classes, structs and enums have each name. */
    private final Map<String, Integer> namesakes = new HashMap<>();

    AssetIndex(List<FolderContents> folders, CppIndex code) {
        for (FolderContents folder : folders) {
            folder.configs().forEach(redirects::add);
            for (PackageContents contents : folder.packages()) {
                boolean old = contents.predatesRealNumbers();
                contents.classes().forEach(type -> classes.put(type.path().toString(), new Saved<>(type, old)));
                contents.structs().forEach(type -> structs.put(type.path().toString(), new Saved<>(type, old)));
                contents.enums().forEach(type -> enums.put(type.path().toString(), type));
                contents.redirectors().forEach(redirects::add);
                actors.addAll(contents.actors());
            }
        }
        Stream.of(
                        classes.keySet(),
                        structs.keySet(),
                        enums.keySet(),
                        code.classes.keySet(),
                        code.structs.keySet(),
                        code.enums.keySet())
                .flatMap(Set::stream)
                .forEach(path -> namesakes.merge(path.substring(path.lastIndexOf('.') + 1), 1, Integer::sum));
    }

    /** The name under which a schema has one of these assets: its own, or its path if that is taken. */
    String keyOf(ObjectPath path) {
        String name = path.name();
        boolean alone = namesakes.getOrDefault(name, 0) == 1 && TypeBuilder.isFree(name) && !StockClasses.hasType(name);
        return alone ? name : path.toString();
    }

    /** The schema's name for a class that an asset mentions. One whose package is missing keeps its path. */
    String classKey(ObjectPath saved) {
        ObjectPath path = redirects.follow(saved);
        Saved<BlueprintClass> type = classes.get(path.toString());
        return path.isNative() ? path.name() : type == null ? path.toString() : keyOf(type.asset.path());
    }
}

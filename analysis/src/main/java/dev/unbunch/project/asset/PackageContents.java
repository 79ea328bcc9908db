package dev.unbunch.project.asset;

import java.util.List;

/**
 * What a package declares. Every list is empty for most assets, such as textures.
 *
 * @param classes Blueprint classes; a map holds one for its level script
 * @param predatesRealNumbers whether the package was saved before Blueprints had real numbers.
 *     Unreal Engine 5 then turns each {@link PropertyType.Scalar#FLOAT} here into a double on
 *     loading. The types in this record are as stored.
 */
public record PackageContents(
        List<BlueprintClass> classes,
        List<UserStruct> structs,
        List<UserEnum> enums,
        List<PlacedActor> actors,
        List<Redirector> redirectors,
        boolean predatesRealNumbers)
        implements PackageResult {
    public PackageContents {
        classes = List.copyOf(classes);
        structs = List.copyOf(structs);
        enums = List.copyOf(enums);
        actors = List.copyOf(actors);
        redirectors = List.copyOf(redirectors);
    }
}

package dev.unbunch.project.asset;

import dev.unbunch.project.asset.ObjectTable.Export;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds components and placed actors. The tables alone tell their names and classes. */
final class Subobjects {
    private static final String COMPONENT_TEMPLATE = "_GEN_VARIABLE";
    private static final String TIMELINE_TEMPLATE = "_Template";
    private static final ObjectPath TIMELINE = new ObjectPath("/Script/Engine", "TimelineComponent");

    /** What a level holds for its own purposes, beside its actors. */
    private static final Set<String> NOT_ACTORS = Set.of(
            "Model",
            "Polys",
            "ModelComponent",
            "LevelScriptBlueprint",
            "ActorFolder",
            "ActorContainer",
            "ObjectRedirector");

    /** Its classes, such as brush builders, are not part of any game. */
    private static final String EDITOR_MODULE = "/Script/UnrealEd";

    private Subobjects() {}

    static List<Component> ofClass(ObjectTable objects, Export blueprint, @Nullable Export defaults) {
        List<Component> components = new ArrayList<>();
        for (Export template : objects.inside(blueprint.index())) {
            String name = template.name();
            ObjectPath type = objects.path(template.type());
            if (type != null && name.endsWith(COMPONENT_TEMPLATE)) {
                components.add(new Component(without(COMPONENT_TEMPLATE, name), type));
            } else if (name.endsWith(TIMELINE_TEMPLATE)
                    && objects.nativeClassOf(template).equals("TimelineTemplate")) {
                components.add(new Component(without(TIMELINE_TEMPLATE, name), TIMELINE));
            }
        }
        if (defaults != null) {
            components.addAll(inside(objects, defaults));
        }
        return components;
    }

    /** The level is an export in a map, and an import in the package of an external actor. */
    static List<PlacedActor> placedActors(ObjectTable objects) {
        List<PlacedActor> actors = new ArrayList<>();
        for (Export export : objects.exports()) {
            if (objects.name(export.outer()).equals("PersistentLevel")) {
                ObjectPath type = objects.path(export.type());
                if (type != null
                        && !type.packageName().equals(EDITOR_MODULE)
                        && !NOT_ACTORS.contains(objects.nativeClassOf(export))) {
                    actors.add(new PlacedActor(
                            objects.packageOf(export.outer()), export.name(), type, inside(objects, export)));
                }
            }
        }
        return actors;
    }

    private static List<Component> inside(ObjectTable objects, Export actor) {
        List<Component> components = new ArrayList<>();
        for (Export export : objects.inside(actor.index())) {
            ObjectPath type = objects.path(export.type());
            if (type != null) {
                components.add(new Component(export.name(), type));
            }
        }
        return components;
    }

    private static String without(String ending, String name) {
        return name.substring(0, name.length() - ending.length());
    }
}

package dev.unbunch.project.asset;

import java.util.List;

/**
 * An actor that is placed in a map.
 *
 * @param map the map's package name, such as {@code /Game/Maps/L_Arena}, even if the actor is saved
 *     in a package of its own
 */
public record PlacedActor(String map, String name, ObjectPath type, List<Component> components) {
    public PlacedActor {
        components = List.copyOf(components);
    }
}

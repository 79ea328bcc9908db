package dev.unbunch.project.asset;

import java.util.List;

/**
 * A compiled Blueprint. It holds only what it adds to its parent or changes.
 *
 * @param variables all of its own, replicated or not, in stored order, which is handle order
 * @param events its replicated events in stored order. An override is left out, since it takes no
 *     field index.
 * @param components those that it adds, inherited ones that it overrides, and the C++ subobjects of
 *     its default object. Others are found in its ancestors.
 */
public record BlueprintClass(
        ObjectPath path,
        ObjectPath parent,
        List<Variable> variables,
        List<ReplicatedEvent> events,
        List<Component> components,
        MovementPrecision movement) {
    public BlueprintClass {
        variables = List.copyOf(variables);
        events = List.copyOf(events);
        components = List.copyOf(components);
    }
}

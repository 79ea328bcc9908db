package dev.unbunch.world;

import dev.unbunch.schema.ClassLayout;

/** The replicated properties of an actor or a subobject, on either end. A property never set holds its zero. */
public sealed class ObjectState permits ServerActor, ClientActor {
    private final long guid;
    final ClassLayout layout;
    private final Object[] values;

    ObjectState(long guid, ClassLayout layout) {
        this.guid = guid;
        this.layout = layout;
        values = layout.handles().stream().map(member -> member.type().zero()).toArray();
    }

    public final long guid() {
        return guid;
    }

    public final ClassLayout layout() {
        return layout;
    }

    public final Object get(String property) {
        return values[layout.handle(property) - 1];
    }

    public final long number(String property) {
        return (Long) get(property);
    }

    public final void set(String property, Object value) {
        set(layout.handle(property), value);
    }

    final Object get(int handle) {
        return values[handle - 1];
    }

    final void set(int handle, Object value) {
        values[handle - 1] = value;
    }
}

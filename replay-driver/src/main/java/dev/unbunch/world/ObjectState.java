package dev.unbunch.world;

import dev.unbunch.codec.Slot;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.value.Value;

/** The replicated properties of an actor or a subobject, on either end. A property never set holds its zero. */
public sealed class ObjectState permits ServerActor, ClientActor {
    private final long guid;
    final BlockCodec codec;
    private final Value[] values;

    ObjectState(long guid, BlockCodec codec) {
        this.guid = guid;
        this.codec = codec;
        values = codec.layout().handles().stream().map(Slot::zero).toArray(Value[]::new);
    }

    static Value role(long role) {
        return new Value.Enumerated(role, StockClasses.ROLES.get((int) role));
    }

    public final long guid() {
        return guid;
    }

    /** The value by which another object's property points to this one. */
    public final Value reference() {
        return Value.Reference.to(guid);
    }

    public final ClassLayout layout() {
        return codec.layout();
    }

    public final Value get(String property) {
        return get(layout().handle(property));
    }

    public final long number(String property) {
        return ((Value.Int) get(property)).value();
    }

    public final void set(String property, Value value) {
        set(layout().handle(property), value);
    }

    public final void set(String property, long number) {
        set(property, new Value.Int(number));
    }

    public final void set(String property, boolean flag) {
        set(property, new Value.Bool(flag));
    }

    public final void set(String property, String text) {
        set(property, new Value.Text(text));
    }

    final Value get(int handle) {
        return values[handle - 1];
    }

    final void set(int handle, Value value) {
        values[handle - 1] = value;
    }
}

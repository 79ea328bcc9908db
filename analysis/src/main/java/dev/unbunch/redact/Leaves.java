package dev.unbunch.redact;

import dev.unbunch.session.MemberValue;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.Objects;
import java.util.function.Consumer;

/** Visits the values that hold no others, each as a part with the name and the handle of the nearest member around it. */
final class Leaves {
    private Leaves() {}

    static void visit(MemberValue member, Consumer<Struct.Part> visitor) {
        Value value = member.value();
        if (value != null) {
            visit(member.handle(), Objects.toString(member.name(), ""), value, visitor);
        }
    }

    private static void visit(int handle, String name, Value value, Consumer<Struct.Part> visitor) {
        if (value instanceof Struct struct) {
            struct.parts()
                    .forEach(part ->
                            visit(part.handle(), part.name().isEmpty() ? name : part.name(), part.value(), visitor));
        } else if (value instanceof Value.Array array) {
            array.elements().forEach(element -> visit(handle, name, element, visitor));
        } else if (value instanceof ArrayUpdate array) {
            array.changed().values().forEach(element -> visit(handle, name, element, visitor));
        } else if (value instanceof FastArrayUpdate array) {
            array.changed().values().forEach(item -> visit(handle, name, item, visitor));
        } else {
            visitor.accept(new Struct.Part(handle, name, value));
        }
    }
}

package dev.unbunch.bits;

import java.util.ArrayList;
import java.util.List;

/** Keeps the fields that a {@link BitReader} reads, so that they can be found again in its bits. */
public final class FieldList implements FieldTrace {
    public record Field(String name, int offset, int width, Object value) {}

    private final List<Field> fields = new ArrayList<>();

    @Override
    public void field(String name, int offset, int width, Object value) {
        fields.add(new Field(name, offset, width, value));
    }

    @Override
    public void note(String meaning) {}

    @Override
    public void begin(String group, int offset) {}

    @Override
    public void end(int offset) {}

    public List<Field> all() {
        return fields;
    }

    /** The runs of bits that were read under one of these names, as views. */
    public List<Bits> runs(String... names) {
        List<String> wanted = List.of(names);
        return fields.stream()
                .filter(field -> field.value instanceof Bits && wanted.contains(field.name))
                .map(field -> (Bits) field.value)
                .toList();
    }
}

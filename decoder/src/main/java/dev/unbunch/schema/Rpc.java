package dev.unbunch.schema;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;

/**
 * A remote procedure, and the codec of its parameters.
 *
 * @param index its field index, or {@link #BY_ORDER}
 */
public record Rpc(String name, Target target, boolean reliable, List<Member> parameters, int index) {
    /** The index follows from the class's lists, if they are complete. */
    public static final int BY_ORDER = -1;

    /** Where it runs. */
    public enum Target {
        SERVER,
        CLIENT,
        MULTICAST
    }

    public Rpc(String name, Target target, boolean reliable, List<Member> parameters) {
        this(name, target, reliable, parameters, BY_ORDER);
    }

    boolean isKnown() {
        return parameters.stream().allMatch(parameter -> parameter.isKnown());
    }

    List<Object> read(BitReader in, Profile profile) {
        List<Object> arguments = new ArrayList<>();
        for (Member parameter : parameters) {
            ValueType type = parameter.type();
            arguments.add(
                    type instanceof ValueType.Bool || in.bit("present")
                            ? type.read(in, parameter.name(), profile)
                            : type.zero());
        }
        return arguments;
    }

    void write(BitWriter out, List<?> arguments, Profile profile) {
        for (int i = 0; i < parameters.size(); i++) {
            ValueType type = parameters.get(i).type();
            boolean present = !arguments.get(i).equals(type.zero());
            // A bool is its own presence bit.
            out.bit(present);
            if (present && !(type instanceof ValueType.Bool)) {
                type.write(out, arguments.get(i), profile);
            }
        }
    }
}

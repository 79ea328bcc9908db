package dev.unbunch.bunch;

import dev.unbunch.bits.Name;
import java.util.List;

/** The kinds of channel that the engine defines. */
public enum ChannelType {
    CONTROL("Control", 255, 1),
    ACTOR("Actor", 102, 2),
    VOICE("Voice", 256, 4),
    /** Carries Iris replication. */
    DATA_STREAM("DataStream", 295, 6),
    /** A channel of the game's own. */
    OTHER("Other", 0, 7);

    public static final int CONTROL_INDEX = 0;
    public static final int VOICE_INDEX = 1;
    public static final int DATA_STREAM_INDEX = 2;

    private static final List<ChannelType> ALL = List.of(values());

    private final String label;
    private final int nameIndex;
    private final int legacyId;

    ChannelType(String label, int nameIndex, int legacyId) {
        this.label = label;
        this.nameIndex = nameIndex;
        this.legacyId = legacyId;
    }

    /** The name that a bunch header carries for this type. */
    public Name wireName() {
        return new Name.Hardcoded(nameIndex);
    }

    public static ChannelType of(Name name) {
        // Nearly every bunch that names its type is an actor's.
        if (name instanceof Name.Hardcoded actor && actor.index() == ACTOR.nameIndex) {
            return ACTOR;
        }
        for (ChannelType type : ALL) {
            if (name instanceof Name.Hardcoded hardcoded
                    ? hardcoded.index() == type.nameIndex
                    : name.toString().equals(type.label)) {
                return type;
            }
        }
        return OTHER;
    }

    /** The 3-bit id that stood for the type before channels had names. */
    int legacyId() {
        return legacyId;
    }

    static ChannelType ofLegacyId(int id) {
        return switch (id) {
            case 1 -> CONTROL;
            case 2 -> ACTOR;
            case 4 -> VOICE;
            default -> OTHER;
        };
    }

    @Override
    public String toString() {
        return label;
    }
}

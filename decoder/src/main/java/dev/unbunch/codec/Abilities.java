package dev.unbunch.codec;

import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;

/** The native serializers of the gameplay ability system. */
final class Abilities {
    /** The network versions that changed them. */
    private static final int PLAY_INSTANCE = 21;

    private static final int ANY_ANIMATION = 33;
    private static final int NO_BASE_KEY = 34;
    private static final int PLAY_COUNT = 37;

    /** A part that is sent if its flag was set. The flags of all such parts come first. */
    private record Flagged(String name, Codec codec) {}

    static final Codec PREDICTION_KEY = Archive.codec(ar -> {
        boolean valid = ar.has("key");
        boolean based = valid && !ar.sinceVersion(NO_BASE_KEY) && ar.has("base");
        ar.flag("server");
        ar.partIf(valid, "key", Scalars.INT16);
        ar.partIf(based, "base", Scalars.INT16);
    });

    private static final List<Flagged> CONTEXT_PARTS = List.of(
            new Flagged("instigator", Scalars.OBJECT),
            new Flagged("causer", Scalars.OBJECT),
            new Flagged("ability", Scalars.OBJECT),
            new Flagged("source", Scalars.OBJECT),
            new Flagged("actors", Scalars.OBJECTS),
            new Flagged("hit", HitResults.HIT),
            new Flagged("origin", Geometry.RAW_VECTOR));

    /** Before 5.3 a context has no type of its own on the wire, and is given type 0. An invalid handle has no parts. */
    static final Codec EFFECT_CONTEXT = Archive.codec(ar -> {
        if (ar.has("type")) {
            ar.part("type", ar.since(5, 3) ? Scalars.UINT8 : Scalars.constant(new Value.Int(0)));
            flags(ar, CONTEXT_PARTS).forEach(part -> ar.part(part.name, part.codec));
        }
    });

    private static final List<Flagged> CUE_PARTS = List.of(
            new Flagged("normalized_magnitude", Scalars.FLOAT),
            new Flagged("raw_magnitude", Scalars.FLOAT),
            new Flagged("context", EFFECT_CONTEXT),
            new Flagged("location", Geometry.TENTHS),
            new Flagged("normal", Geometry.NORMAL),
            new Flagged("instigator", Scalars.OBJECT),
            new Flagged("causer", Scalars.OBJECT),
            new Flagged("source", Scalars.OBJECT),
            new Flagged("attach_component", Scalars.OBJECT),
            new Flagged("material", Scalars.OBJECT),
            new Flagged("effect_level", Scalars.integer(5, false)),
            new Flagged("ability_level", Scalars.integer(5, false)));

    static final Codec CUE_PARAMETERS = Archive.codec(ar -> {
        List<Flagged> sent = flags(ar, CUE_PARTS);
        ar.parts(GameplayTags.CONTAINER, "source_tags", "target_tags");
        sent.forEach(part -> ar.part(part.name, part.codec));
    });

    private static final Codec HUNDREDTHS = new Leaf<>(
            Value.Float32.class,
            new Value.Float32(0),
            (in, field, encoding) -> new Value.Float32(in.packed(field) / 100f),
            (out, seconds, encoding) -> out.packed(Math.round(seconds.value() * 100)));

    static final Codec MONTAGE = Archive.codec(ar -> {
        boolean slotAnimation = ar.sinceVersion(ANY_ANIMATION) && ar.hasUnlessFlagged("slot");
        if (ar.has("position")) {
            ar.part("position", ar.since(4, 26) ? Scalars.FLOAT : HUNDREDTHS);
        } else {
            ar.number("section", 7);
        }
        ar.flag("stopped");
        ar.partIf(!ar.sinceVersion(PLAY_INSTANCE), "force_play", Scalars.BOOL);
        ar.parts(Scalars.BOOL, "skip_correction", "skip_rate");
        ar.part("animation", Scalars.OBJECT);
        ar.parts(Scalars.FLOAT, "rate", "blend");
        ar.part("next_section", Scalars.UINT8);
        ar.partIf(ar.sinceVersion(PLAY_INSTANCE), "instance", Scalars.UINT8);
        ar.part("key", PREDICTION_KEY);
        ar.partIf(slotAnimation, "blend_out", Scalars.FLOAT);
        ar.partIf(slotAnimation, "slot", Scalars.NAME);
        ar.partIf(ar.sinceVersion(PLAY_COUNT), "play_count", Scalars.FLOAT);
    });

    private Abilities() {}

    private static List<Flagged> flags(Archive ar, List<Flagged> parts) {
        List<Flagged> sent = new ArrayList<>();
        for (Flagged part : parts) {
            if (ar.has(part.name)) {
                sent.add(part);
            }
        }
        return sent;
    }
}

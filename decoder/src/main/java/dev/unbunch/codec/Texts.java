package dev.unbunch.codec;

import dev.unbunch.value.Value;

/** {@code FText}, which is sent as the recipe that made it. */
final class Texts {
    private static final int MAX_DEPTH = 8;

    static final Codec TEXT = text(0);

    private Texts() {}

    private static Codec text(int depth) {
        return Archive.codec(ar -> {
            if (depth > MAX_DEPTH) {
                throw ar.undescribed("a text nested more than " + MAX_DEPTH + " deep");
            }
            ar.number("flags", Integer.SIZE);
            int kind = (int) ((Value.Int) ar.part("kind", Scalars.INT8)).value();
            switch (kind) {
                case -1 ->
                    ar.partIf(ar.since(4, 23) && ar.flagFor("text", Integer.SIZE, false), "text", Scalars.STRING);
                case 0 -> ar.parts(Scalars.STRING, "namespace", "key", "text");
                case 1, 2 -> {
                    ar.part("pattern", text(depth + 1));
                    ar.part("arguments", new ArrayCodec(Scalars.INT32, argument(kind == 1, depth)));
                }
                case 4 -> {
                    // A number. Its layout is known from real bytes alone, and those had no format options.
                    ar.part("number", argument(false, depth));
                    if (ar.flagFor("options", Integer.SIZE, false)) {
                        throw ar.undescribed("a number's format options");
                    }
                    ar.part("culture", Scalars.STRING);
                }
                case 11 -> {
                    ar.part("table", Scalars.NAME);
                    ar.part("key", Scalars.STRING);
                }
                default -> throw ar.undescribed("a text of kind " + kind);
            }
        });
    }

    private static Codec argument(boolean named, int depth) {
        return Archive.codec(ar -> {
            ar.partIf(named, "name", Scalars.STRING);
            Codec value = switch ((int) ar.number("type", Byte.SIZE)) {
                case 0 -> Scalars.INT64;
                case 1, 5 -> Scalars.UINT64;
                case 2 -> Scalars.FLOAT;
                case 3 -> Scalars.DOUBLE;
                case 4 -> text(depth + 1);
                default -> throw ar.undescribed("this type of a text's argument");
            };
            ar.part("value", value);
        });
    }
}

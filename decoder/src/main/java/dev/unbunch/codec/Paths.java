package dev.unbunch.codec;

/** The types that name a property or a streamed level. */
final class Paths {
    private static final Codec NAMES = new ArrayCodec(Scalars.INT32, Scalars.NAME);

    static final Codec FIELD_PATH = Archive.codec(ar -> {
        ar.part("path", NAMES);
        ar.part("owner", Scalars.OBJECT);
    });

    static final Codec LEVEL_TRANSACTION = Archive.codec(ar -> {
        ar.flag("by_client");
        ar.part("number", Scalars.PACKED);
    });

    /** A file name that is left out equals the package's. */
    static final Codec LEVEL_VISIBILITY = Archive.codec(ar -> {
        boolean file = ar.hasUnlessFlagged("file");
        ar.flag("visible");
        ar.partIf(ar.since(5, 1), "try_to_show", Scalars.BOOL);
        ar.part("package", Scalars.NAME);
        ar.partIf(file, "file", Scalars.NAME);
        ar.partIf(ar.since(5, 1), "transaction", LEVEL_TRANSACTION);
    });

    private Paths() {}
}

package dev.unbunch.project.asset;

import java.io.IOException;

/**
 * The version numbers that a package was saved with, and the parts of the format that they switch.
 * A number that the package does not have is 0.
 *
 * @param core the custom version of that name, as are the three after it
 */
record Versions(int ue4, int ue5, int core, int framework, int release, int ue5ReleaseStream) {
    /** A little before 4.0. Epic's samples still hold assets of that age. */
    static final int OLDEST_UE4 = 335;

    static final int NEWEST_UE4 = 522;

    /** Written by 5.7. */
    static final int NEWEST_UE5 = 1018;

    private static final Guid CORE = new Guid(0x375EC13C, 0x06E448FB, 0xB50084F0, 0x262A717E);
    private static final Guid FRAMEWORK = new Guid(0xCFFC743F, 0x43B04480, 0x939114DF, 0x171D2073);
    private static final Guid RELEASE = new Guid(0x9C54D522, 0xA8264FBE, 0x94210746, 0x61B482D0);
    private static final Guid UE5_RELEASE_STREAM = new Guid(0xD89B5E42, 0x24BD4D46, 0x8412ACA8, 0xDF641779);

    private record Guid(int a, int b, int c, int d) {}

    /** Reads the list of custom versions, whose entries are followed by a name in early packages. */
    static Versions read(Cursor in, int ue4, int ue5, boolean named) throws IOException {
        int core = 0;
        int framework = 0;
        int release = 0;
        int ue5ReleaseStream = 0;
        for (int left = in.count(20); left > 0; left--) {
            Guid key = new Guid(in.i32(), in.i32(), in.i32(), in.i32());
            int version = in.i32();
            if (named) {
                in.skipString();
            }
            if (key.equals(CORE)) {
                core = version;
            } else if (key.equals(FRAMEWORK)) {
                framework = version;
            } else if (key.equals(RELEASE)) {
                release = version;
            } else if (key.equals(UE5_RELEASE_STREAM)) {
                ue5ReleaseStream = version;
            }
        }
        return new Versions(ue4, ue5, core, framework, release, ue5ReleaseStream);
    }

    /** From 4.25 a property is stored inside its owner. Before that it is an export of its own. */
    boolean inlineProperties() {
        return core >= 4;
    }

    /** Whether an owner names only its first child, and every field names the next. */
    boolean linkedChildren() {
        return framework < 29;
    }

    boolean propertyConditions() {
        return inlineProperties() || release >= 21;
    }

    boolean wideEnumValues() {
        return core >= 2;
    }

    boolean realNumbers() {
        return ue5ReleaseStream >= 29;
    }

    boolean tagExtensions() {
        return ue5 >= 1011;
    }

    boolean tagTypeTrees() {
        return ue5 >= 1012;
    }
}

package dev.unbunch.project.asset;

import java.io.IOException;

/** The start of a package: its versions, and where its tables are. */
record Summary(Versions versions, Table names, Table exports, Table imports, int dependsOffset) {
    private static final int SIGNATURE = 0x9E2A83C1;
    private static final String LFS_POINTER = "version https://git-lfs";

    // The legacy version counts downwards.
    private static final int OLDEST_LEGACY = -3;
    private static final int NEWEST_LEGACY = -9;

    private static final int EDITOR_DATA_STRIPPED = 0x8000_0000;

    record Table(int count, int offset) {
        private static Table read(Cursor in, String what, long fileSize) throws IOException {
            long at = in.position();
            int count = in.i32();
            int offset = in.i32();
            // No entry of any table is smaller than four bytes.
            if (count < 0 || offset < 0 || offset + 4L * count > fileSize) {
                throw SkipException.damaged(
                        at, count + " " + what + " at offset " + offset + " do not fit in the file");
            }
            if (count > Limits.TABLE_ENTRIES) {
                throw SkipException.overLimit(what, Limits.TABLE_ENTRIES);
            }
            return new Table(count, offset);
        }

        Cursor open(Cursor file) {
            return file.range(offset, file.remaining() - offset);
        }
    }

    /** Leaves {@code file} at its start. */
    static Summary read(Cursor file) throws IOException {
        long size = file.remaining();
        Cursor in = file.range(0, size);
        if (size < 4 || in.i32() != SIGNATURE) {
            throw isLfsPointer(file.range(0, size))
                    ? new SkipException(new SkippedPackage.LfsPointer())
                    : SkipException.damaged(0, "it does not start as a package does");
        }
        Versions versions = readVersions(in);
        int ue4 = versions.ue4();
        int ue5 = versions.ue5();
        in.skipIf(ue5 < 1016, 4); // header size
        in.skipString(); // folder or package name
        if ((in.i32() & EDITOR_DATA_STRIPPED) != 0) {
            throw new SkipException(new SkippedPackage.Cooked());
        }
        Table names = Table.read(in, "names", size);
        in.skipIf(ue5 >= 1008, 8); // soft object paths
        if (ue4 >= 516) {
            in.skipString(); // localization id
        }
        in.skipIf(ue4 >= 459, 8); // gatherable text
        Table exports = Table.read(in, "exports", size);
        Table imports = Table.read(in, "imports", size);
        in.skipIf(ue5 >= 1015, 16); // Verse cells
        in.skipIf(ue5 >= 1014, 4); // metadata
        return new Summary(versions, names, exports, imports, in.i32());
    }

    private static Versions readVersions(Cursor in) throws IOException {
        int legacy = in.i32();
        if (legacy > OLDEST_LEGACY) {
            throw new SkipException(new SkippedPackage.TooOld("legacy", legacy, OLDEST_LEGACY));
        }
        if (legacy < NEWEST_LEGACY) {
            throw new SkipException(new SkippedPackage.TooNew("legacy", legacy, NEWEST_LEGACY));
        }
        in.skipIf(legacy != -4, 4); // UE3 version
        int ue4 = in.i32();
        int ue5 = legacy <= -8 ? in.i32() : 0;
        in.skip(4); // licensee version
        if (ue4 == 0 && ue5 == 0) {
            // Only the cooker leaves the versions out.
            throw new SkipException(new SkippedPackage.Cooked());
        }
        if (ue5 > Versions.NEWEST_UE5) {
            throw new SkipException(new SkippedPackage.TooNew("UE5", ue5, Versions.NEWEST_UE5));
        }
        if (ue4 > Versions.NEWEST_UE4) {
            throw new SkipException(new SkippedPackage.TooNew("UE4", ue4, Versions.NEWEST_UE4));
        }
        if (ue4 < Versions.OLDEST_UE4) {
            throw new SkipException(new SkippedPackage.TooOld("UE4", ue4, Versions.OLDEST_UE4));
        }
        in.skipIf(ue5 >= 1016, 24); // saved hash, header size
        return Versions.read(in, ue4, ue5, legacy >= -5);
    }

    private static boolean isLfsPointer(Cursor in) throws IOException {
        for (int i = 0; i < LFS_POINTER.length(); i++) {
            if (in.remaining() == 0 || in.u8() != LFS_POINTER.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}

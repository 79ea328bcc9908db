package dev.unbunch.project.asset;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A package's imports and exports. An index of 0 is no object, n is the nth export, and -n the nth
 * import.
 */
final class ObjectTable {
    sealed interface Entry {
        String name();

        int outer();
    }

    /** An object of another package, or with no outer, that package itself. */
    record Import(String name, int outer) implements Entry {}

    /** An object of this package. {@code type} is the index of its class. */
    record Export(int index, String name, int outer, int type, long offset, long size) implements Entry {}

    private final Cursor file;
    private final String packageName;
    private final Summary summary;
    private final List<Import> imports = new ArrayList<>();
    private final List<Export> exports = new ArrayList<>();
    private final Map<Integer, List<Export>> byOuter = new HashMap<>();
    private final BitSet opened = new BitSet();

    ObjectTable(Cursor file, String packageName, Summary summary, Names names) throws IOException {
        this.file = file;
        this.packageName = packageName;
        this.summary = summary;
        readImports(summary.imports().open(file), names);
        readExports(summary.exports().open(file), names);
    }

    private void readImports(Cursor in, Names names) throws IOException {
        while (imports.size() < summary.imports().count()) {
            in.skip(2 * Names.SIZE); // the class's package and name
            int outer = readIndex(in);
            imports.add(new Import(names.read(in), outer));
            in.skipIf(summary.versions().ue4() >= 520, Names.SIZE); // external package
            in.skipIf(summary.versions().ue5() >= 1003, 4); // optional
        }
    }

    private void readExports(Cursor in, Names names) throws IOException {
        int ue4 = summary.versions().ue4();
        int ue5 = summary.versions().ue5();
        long unclaimed = file.remaining();
        while (exports.size() < summary.exports().count()) {
            int type = readIndex(in);
            in.skip(4); // parent
            in.skipIf(ue4 >= 508, 4); // template
            int outer = readIndex(in);
            String name = names.read(in);
            in.skip(4); // object flags
            long at = in.position();
            long size = ue4 >= 511 ? in.i64() : in.i32();
            long offset = ue4 >= 511 ? in.i64() : in.i32();
            // Exports that shared their bytes would let a small file cost any amount of time.
            if (size < 0 || size > unclaimed || offset < 0 || offset > file.remaining() - size) {
                throw SkipException.damaged(
                        at, "an export of " + size + " bytes at offset " + offset + " does not fit in the file");
            }
            unclaimed -= size;
            in.skip(12); // forced, not for client, not for server
            in.skipIf(ue5 < 1005, 16); // package GUID
            in.skipIf(ue5 >= 1006, 4); // inherited instance
            in.skip(4); // package flags
            in.skipIf(ue4 >= 365, 4); // not always loaded
            in.skipIf(ue4 >= 485, 4); // is an asset
            in.skipIf(ue5 >= 1003, 4); // has a public hash
            in.skipIf(ue4 >= 507, 20); // preload dependencies
            in.skipIf(ue5 >= 1010, 16); // range of the tags
            Export export = new Export(exports.size() + 1, name, outer, type, offset, size);
            exports.add(export);
            byOuter.computeIfAbsent(outer, key -> new ArrayList<>()).add(export);
        }
        if (!exports.isEmpty() && in.position() != summary.dependsOffset()) {
            throw in.damaged("the export table should end at offset " + summary.dependsOffset());
        }
    }

    /** Reads an index, and checks that it is 0 or names an object. */
    int readIndex(Cursor in) throws IOException {
        int index = in.i32();
        if (index > summary.exports().count() || index < -summary.imports().count()) {
            throw SkipException.damaged(in.position() - 4, "there is no object " + index);
        }
        return index;
    }

    /** The export for an index that has just been read from {@code in}. */
    Export export(int index, Cursor in) {
        if (index <= 0) {
            throw in.damaged("object " + index + " should be an export");
        }
        return exports.get(index - 1);
    }

    List<Export> exports() {
        return exports;
    }

    /** The exports directly inside an object, or for 0, those at the top of the package. */
    List<Export> inside(int outer) {
        return byOuter.getOrDefault(outer, List.of());
    }

    /** An object's name, which is empty for index 0. */
    String name(int index) {
        return index == 0 ? "" : entry(index).name();
    }

    /** Null for index 0, which is what the editor saves for a class or type that it could not find. */
    @Nullable
    ObjectPath path(int index) {
        return index == 0 ? null : new ObjectPath(packageOf(index), name(index));
    }

    /** The path of an export at the top of the package. */
    ObjectPath path(Export export) {
        return new ObjectPath(packageName, export.name());
    }

    /** The package of an object's outermost outer. */
    String packageOf(int index) {
        Entry entry = entry(index);
        for (int depth = 0; entry.outer() != 0; depth++) {
            if (depth == Limits.NESTING) {
                throw SkipException.overLimit("objects inside one another", Limits.NESTING);
            }
            entry = entry(entry.outer());
        }
        return entry instanceof Import ? entry.name() : packageName;
    }

    /** The name of an export's class if C++ defines it, or else the empty string. */
    String nativeClassOf(Export export) {
        return export.type() < 0 && packageOf(export.type()).startsWith("/Script/") ? name(export.type()) : "";
    }

    /** An export's bytes. Each has one owner, so a second request means a loop or a shared child. */
    Cursor open(Export export) {
        if (opened.get(export.index())) {
            throw SkipException.damaged(export.offset(), "export " + export.index() + " is claimed twice");
        }
        opened.set(export.index());
        return file.range(export.offset(), export.size());
    }

    /** The rest of an export that has been opened before. */
    Cursor resume(Export export, long offset) {
        return file.range(offset, export.offset() + export.size() - offset);
    }

    private Entry entry(int index) {
        return index > 0 ? exports.get(index - 1) : imports.get(-index - 1);
    }
}

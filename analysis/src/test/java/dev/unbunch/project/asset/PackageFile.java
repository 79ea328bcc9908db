package dev.unbunch.project.asset;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lays out a package: the summary, the three tables and the exports' bytes. */
final class PackageFile {
    private static final Pattern NUMBERED = Pattern.compile("(.+)_(0|[1-9]\\d{0,8})");

    /** Little-endian bytes. */
    class Out {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        Out u8(int value) {
            bytes.write(value);
            return this;
        }

        Out i32(int... values) {
            for (int value : values) {
                u8(value).u8(value >> 8).u8(value >> 16).u8(value >> 24);
            }
            return this;
        }

        Out i64(long value) {
            return i32((int) value, (int) (value >> 32));
        }

        Out zeros(int size) {
            bytes.writeBytes(new byte[size]);
            return this;
        }

        Out zerosIf(boolean present, int size) {
            return zeros(present ? size : 0);
        }

        Out string(String text) {
            boolean narrow = text.chars().allMatch(c -> c < 0x80);
            i32(narrow ? text.length() + 1 : -text.length() - 1);
            bytes.writeBytes((text + "\0").getBytes(narrow ? StandardCharsets.US_ASCII : StandardCharsets.UTF_16LE));
            return this;
        }

        Out name(String name) {
            Matcher numbered = NUMBERED.matcher(name);
            boolean split = numbered.matches();
            int index = names.computeIfAbsent(split ? numbered.group(1) : name, key -> names.size());
            return i32(index, split ? Integer.parseInt(numbered.group(2)) + 1 : 0);
        }

        Out append(Out other) {
            bytes.writeBytes(other.toBytes());
            return this;
        }

        int size() {
            return bytes.size();
        }

        byte[] toBytes() {
            return bytes.toByteArray();
        }
    }

    record Export(int index, int type, int outer, String name, Out data) {}

    private record Import(int outer, String name) {}

    private final SavedBy version;
    private final Map<String, Integer> names = new LinkedHashMap<>();
    private final List<Import> imports = new ArrayList<>();
    private final List<Export> exports = new ArrayList<>();
    int flags;

    PackageFile(SavedBy version) {
        this.version = version;
    }

    Out out() {
        return new Out();
    }

    /** Returns the import's index. */
    int imported(int outer, String name) {
        Import entry = new Import(outer, name);
        if (!imports.contains(entry)) {
            imports.add(entry);
        }
        return -imports.indexOf(entry) - 1;
    }

    int imported(ObjectPath path) {
        return imported(imported(0, path.packageName()), path.name());
    }

    Export export(ObjectPath type, int outer, String name) {
        return export(imported(type), outer, name);
    }

    Export export(int type, int outer, String name) {
        Export export = new Export(exports.size() + 1, type, outer, name, out());
        exports.add(export);
        return export;
    }

    byte[] toBytes() {
        Out importTable = out();
        for (Import entry : imports) {
            importTable.name("/Script/CoreUObject").name(entry.outer() == 0 ? "Package" : "Object");
            importTable.i32(entry.outer()).name(entry.name());
            if (version.ue4 >= 520) {
                importTable.name("None");
            }
            importTable.zerosIf(version.ue5 >= 1003, 4);
        }
        // Sizes do not depend on offsets, so a first pass measures, and also completes the name map.
        int exportTableSize = exportTable(0).size();
        Out nameTable = out();
        names.keySet().forEach(name -> nameTable.string(name).zerosIf(version.ue4 >= 504, 4));
        int namesAt = summary(0, 0, 0, 0).size();
        int importsAt = namesAt + nameTable.size();
        int exportsAt = importsAt + importTable.size();
        int dataAt = exportsAt + exportTableSize;
        Out file = summary(namesAt, importsAt, exportsAt, dataAt);
        file.append(nameTable).append(importTable).append(exportTable(dataAt));
        exports.forEach(export -> file.append(export.data()));
        return file.toBytes();
    }

    private Out summary(int namesAt, int importsAt, int exportsAt, int dataAt) {
        Out out = out().i32(0x9E2A83C1, version.legacy, 864, version.ue4);
        if (version.legacy <= -8) {
            out.i32(version.ue5);
        }
        out.i32(0);
        if (version.ue5 >= 1016) {
            out.zeros(20).i32(dataAt);
        }
        out.i32(4)
                .i32(0x375EC13C, 0x06E448FB, 0xB50084F0, 0x262A717E, version.core)
                .i32(0xCFFC743F, 0x43B04480, 0x939114DF, 0x171D2073, version.framework)
                .i32(0x9C54D522, 0xA8264FBE, 0x94210746, 0x61B482D0, version.release)
                .i32(0xD89B5E42, 0x24BD4D46, 0x8412ACA8, 0xDF641779, version.releaseStream);
        if (version.ue5 < 1016) {
            out.i32(dataAt);
        }
        out.string("None").i32(flags, names.size(), namesAt).zerosIf(version.ue5 >= 1008, 8);
        if (version.ue4 >= 516) {
            out.string("0".repeat(32));
        }
        out.zeros(8).i32(exports.size(), exportsAt, imports.size(), importsAt);
        return out.zerosIf(version.ue5 >= 1015, 16)
                .zerosIf(version.ue5 >= 1014, 4)
                .i32(dataAt);
    }

    private Out exportTable(int dataAt) {
        Out out = out();
        int offset = dataAt;
        for (Export export : exports) {
            int size = export.data().size();
            out.i32(export.type(), 0, 0, export.outer()).name(export.name()).i32(0);
            if (version.ue4 >= 511) {
                out.i64(size).i64(offset);
            } else {
                out.i32(size, offset);
            }
            out.zeros(44)
                    .zerosIf(version.ue5 < 1005, 16)
                    .zerosIf(version.ue5 >= 1006, 4)
                    .zerosIf(version.ue5 >= 1003, 4)
                    .zerosIf(version.ue5 >= 1010, 16);
            offset += size;
        }
        return out;
    }
}

package dev.unbunch.project.asset;

import dev.unbunch.project.asset.ObjectTable.Export;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a Blueprint enum. */
final class EnumReader {
    // How a text came to be, which decides what is stored for it.
    private static final int LOCALIZED = 0;
    private static final int FROM_STRING_TABLE = 11;
    private static final int INVARIANT = 0xFF;

    private final OpenPackage asset;
    private final FieldReader fields;

    EnumReader(OpenPackage asset, FieldReader fields) {
        this.asset = asset;
        this.fields = fields;
    }

    UserEnum read(Export export) throws IOException {
        Cursor in = asset.objects().open(export);
        Tags.Tag labelTag = asset.tags().findInObject(in, "DisplayNameMap");
        Map<String, String> labels = labelTag == null ? Map.of() : readLabels(labelTag.value());
        asset.tags().skipGuid(in);
        in.skipIf(asset.versions().linkedChildren(), 4);
        List<UserEnum.Entry> entries = new ArrayList<>();
        long max = 0;
        boolean wide = asset.versions().wideEnumValues();
        for (int left = in.count(Names.SIZE); left > 0; left--) {
            fields.countDeclaration();
            String qualified = asset.names().read(in);
            String name = qualified.substring(qualified.lastIndexOf(':') + 1);
            long value = wide ? in.i64() : in.u8();
            max = Math.max(max, value);
            if (left > 1) {
                entries.add(new UserEnum.Entry(labels.getOrDefault(name, name), value));
            } else if (!name.contains("_MAX")) {
                throw in.damaged("an enum does not end with its _MAX entry");
            }
        }
        return new UserEnum(asset.objects().path(export), entries, max);
    }

    /**
     * Text has many stored forms, which change between releases. Labels have no effect on the wire,
     * so unless all of them are understood, the enum keeps its internal names.
     */
    private Map<String, String> readLabels(Cursor in) throws IOException {
        Map<String, String> labels = new HashMap<>();
        try {
            in.skip((long) in.count(Names.SIZE) * Names.SIZE); // removed keys
            for (int left = in.count(Names.SIZE); left > 0; left--) {
                fields.countDeclaration();
                String name = asset.names().read(in);
                String label = readText(in);
                if (!label.isEmpty()) {
                    labels.put(name, asset.names().counted(label));
                }
            }
        } catch (SkipException e) {
            return Map.of();
        }
        return in.remaining() == 0 ? labels : Map.of();
    }

    /** Returns the empty string for a text that is not stored here. */
    private static String readText(Cursor in) throws IOException {
        in.skip(4); // flags
        int history = in.u8();
        return switch (history) {
            case INVARIANT -> in.bool32() ? in.string() : "";
            case LOCALIZED -> {
                in.skipString(); // namespace
                in.skipString(); // key
                yield in.string();
            }
            case FROM_STRING_TABLE -> {
                in.skip(Names.SIZE);
                in.skipString();
                yield "";
            }
            default -> throw in.damaged("a text has the history " + history);
        };
    }
}

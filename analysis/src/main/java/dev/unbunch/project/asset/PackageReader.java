package dev.unbunch.project.asset;

import dev.unbunch.project.asset.ObjectTable.Export;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads one uncooked package. It keeps no state, so any number of threads may call it. */
public final class PackageReader {
    /** What the editor appends to the name of a struct's member to keep it unique. */
    private static final Pattern MEMBER_ENDING = Pattern.compile("_\\d+_\\p{XDigit}{32}$");

    private PackageReader() {}

    /**
     * Reads only the parts of the file that are needed.
     *
     * @param packageName the name that the file's place gives it, such as {@code /Game/Maps/L_Arena}
     *     for {@code Content/Maps/L_Arena.umap}. Older packages do not hold their own name.
     * @throws IOException if the file cannot be opened or read. Bad content is a {@link
     *     SkippedPackage} instead.
     */
    public static PackageResult read(Path file, String packageName) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return read(new Cursor(channel::read, 0, channel.size()), packageName);
        }
    }

    /** The same for a package that is in memory. */
    public static PackageResult read(byte[] bytes, String packageName) throws IOException {
        Cursor.Source source = (into, offset) -> {
            int size = Math.min(into.remaining(), bytes.length - (int) offset);
            into.put(bytes, (int) offset, size);
            return size;
        };
        return read(new Cursor(source, 0, bytes.length), packageName);
    }

    private static PackageResult read(Cursor file, String packageName) throws IOException {
        try {
            return contents(OpenPackage.open(file, packageName));
        } catch (SkipException e) {
            return e.reason();
        }
    }

    private static PackageContents contents(OpenPackage asset) throws IOException {
        ObjectTable objects = asset.objects();
        FieldReader fields = new FieldReader(asset);
        Map<Integer, Export> defaultsByClass = new HashMap<>();
        for (Export export : objects.inside(0)) {
            if (export.name().startsWith("Default__")) {
                defaultsByClass.put(export.type(), export);
            }
        }
        List<BlueprintClass> classes = new ArrayList<>();
        List<UserStruct> structs = new ArrayList<>();
        List<UserEnum> enums = new ArrayList<>();
        List<Redirector> redirectors = new ArrayList<>();
        for (Export export : objects.inside(0)) {
            String type = objects.nativeClassOf(export);
            if (type.endsWith("GeneratedClass")) {
                BlueprintClass blueprint =
                        new ClassReader(asset, fields).read(export, defaultsByClass.get(export.index()));
                if (blueprint != null) {
                    classes.add(blueprint);
                }
            } else if (type.equals("UserDefinedStruct")) {
                structs.add(new UserStruct(objects.path(export), readMembers(fields, export)));
            } else if (type.equals("UserDefinedEnum")) {
                enums.add(new EnumReader(asset, fields).read(export));
            } else if (type.equals("ObjectRedirector")) {
                Cursor in = objects.open(export);
                asset.tags().skipObject(in);
                ObjectPath target = objects.path(objects.readIndex(in));
                if (target != null) {
                    redirectors.add(new Redirector(objects.path(export), target));
                }
            }
        }
        return new PackageContents(
                classes,
                structs,
                enums,
                Subobjects.placedActors(objects),
                redirectors,
                !asset.versions().realNumbers());
    }

    private static List<Variable> readMembers(FieldReader fields, Export struct) throws IOException {
        return fields.readOwner(fields.open(struct)).properties().stream()
                .map(member -> new Variable(
                        MEMBER_ENDING.matcher(member.name()).replaceFirst(""),
                        member.type(),
                        member.arraySize(),
                        member.flags(),
                        member.condition()))
                .toList();
    }
}

package dev.unbunch.project;

import dev.unbunch.project.asset.Component;
import dev.unbunch.project.asset.PlacedActor;
import dev.unbunch.project.cpp.CppClass;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.SchemaReader;
import dev.unbunch.schema.TagNames;
import dev.unbunch.schema.ValueType;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Frontend;
import dev.unbunch.task.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The schema of a project, and the report of how far it could be read. */
public record ProjectImport(Schema schema, ImportReport report) {
    /**
     * Reads the folders. What a later one defines replaces what an earlier one, or the engine, does.
     *
     * @param editor whether to count the members that exist only in the editor
     * @param overlay replaces the classes and types of the same names
     * @throws DataAccessException if a folder is no project
     */
    public static ProjectImport of(
            List<Path> folders, boolean editor, SchemaReader.Overlay overlay, Frontend frontend) {
        ImportReport report = new ImportReport();
        List<FolderContents> contents = new ArrayList<>();
        for (Path folder : folders) {
            ProjectFiles files = ProjectFiles.find(folder, report);
            FolderContents read;
            try (Progress progress = frontend.progress(folder.toString(), FolderContents.bytesToRead(files))) {
                read = FolderContents.read(files, editor, frontend.threads(), progress, report);
            }
            if (!files.hasDescriptor()
                    && read.code().stream().allMatch(file -> file.classes().isEmpty())) {
                throw new DataAccessException(
                        folder
                                + " is no Unreal project: it holds no .uproject, no .uplugin and no header with a UCLASS or USTRUCT");
            }
            contents.add(read);
        }
        return new ProjectImport(assemble(contents, overlay, report), report);
    }

    static Schema assemble(List<FolderContents> contents, SchemaReader.Overlay overlay, ImportReport report) {
        CppIndex code = new CppIndex(contents, report);
        AssetIndex assets = new AssetIndex(contents, code);
        TypeBuilder builder = new TypeBuilder(report);
        CppTypes cppTypes = new CppTypes(code, overlay.types(), builder);
        AssetTypes assetTypes = new AssetTypes(assets, cppTypes, overlay.types(), builder);
        Map<String, ClassDraft> drafts = new TreeMap<>();
        Stream.concat(
                        code.classes.values().stream().map(type -> ClassDraft.of(type, code, cppTypes)),
                        assets.classes.values().stream().map(type -> ClassDraft.of(type, assets, assetTypes)))
                .forEach(draft -> drafts.put(draft.name(), draft));
        Map<String, ClassSchema> classes = new ClassAssembly(drafts, overlay.schema(), builder, report).assemble();
        code.classes.forEach((name, type) -> {
            if (classes.containsKey(name)) {
                code.reportRival(type, type.name());
            }
        });
        overlay.types().keySet().stream()
                .filter(name -> !cppTypes.asked.contains(name))
                // A struct or an enum may serve only the overlay's other entries.
                .filter(name -> !(overlay.types().get(name) instanceof ValueType.Struct
                        || overlay.types().get(name) instanceof ValueType.EnumType))
                .forEach(report.unmatched::add);
        overlay.schema().classes().keySet().stream()
                .filter(name -> !drafts.containsKey(name) && drafts.containsKey(CppClass.reflectedName(name)))
                .forEach(report.unmatched::add);
        return new Schema(classes, Map.of(), placedActors(assets, classes), TagNames.NONE, true, Map.of())
                .then(overlay.schema());
    }

    private static Map<String, Map<String, String>> placedActors(AssetIndex assets, Map<String, ClassSchema> classes) {
        Map<String, Map<String, String>> maps = new TreeMap<>();
        for (PlacedActor actor : assets.actors) {
            Map<String, String> placed = maps.computeIfAbsent(actor.map(), unused -> new TreeMap<>());
            String owner = assets.classKey(actor.type());
            placed.put(actor.name(), owner);
            for (Component component : actor.components()) {
                String type = assets.classKey(component.type());
                // Only what the actor's class does not say, and only of the game's own classes.
                if (classes.containsKey(type)
                        && !type.equals(ClassAssembly.subobjectOf(classes.get(owner), component.name()))) {
                    placed.put(actor.name() + "." + component.name(), type);
                }
            }
        }
        return maps;
    }
}

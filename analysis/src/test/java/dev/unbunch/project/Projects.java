package dev.unbunch.project;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Linker;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.SchemaReader;
import dev.unbunch.schema.SchemaWriter;
import dev.unbunch.task.Frontend;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small projects in a temporary folder. */
record Projects(Path root) {
    static final Frontend FRONTEND = new Frontend() {
        @Override
        public void warn(String warning) {
            throw new AssertionError(warning);
        }

        @Override
        public int threads() {
            return 2;
        }
    };

    Projects write(String name, byte[] bytes) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.write(root.resolve(name), bytes);
        return this;
    }

    Projects write(String name, String text) throws IOException {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    /** A project whose one header has that text. */
    Projects game(String header) throws IOException {
        return write("Game/Game.uproject", "{}").write("Game/Source/Game/Game.h", header);
    }

    ProjectImport read(String... folders) throws IOException {
        return read(false, SchemaReader.Overlay.NONE, folders);
    }

    /** It also checks that the schema's file holds all of it. */
    ProjectImport read(boolean editor, SchemaReader.Overlay overlay, String... folders) throws IOException {
        ProjectImport imported =
                ProjectImport.of(Stream.of(folders).map(root::resolve).toList(), editor, overlay, FRONTEND);
        assertEquals(
                imported.schema(),
                SchemaReader.read(SchemaWriter.write(imported.schema()).getBytes(StandardCharsets.UTF_8)));
        return imported;
    }

    static ClassLayout link(ProjectImport imported, String engine, String className) {
        return new Linker(imported.schema(), Profile.engine(engine)).link(className);
    }

    /** The handles after those of {@code Actor}, as in {@code Health:float Armor:int32?}. */
    static String handles(ProjectImport imported, String engine, String className) {
        return link(imported, engine, className).handles().stream()
                .skip(15)
                .map(slot ->
                        slot.name() + ":" + slot.typeName() + (slot.member().uncertain() ? "?" : ""))
                .collect(Collectors.joining(" "));
    }

    static List<String> gaps(ProjectImport imported) {
        return imported.report().gaps().stream()
                .map(gap -> gap.kind() + " " + gap.subject())
                .toList();
    }
}

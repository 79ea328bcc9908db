package dev.unbunch.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.schema.TagNames;
import dev.unbunch.task.DataAccessException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TagListTest {
    @TempDir
    Path folder;

    private TagNames read(String text) throws IOException {
        return TagList.read(Files.writeString(folder.resolve("Game.log"), text), Projects.FRONTEND);
    }

    @Test
    void aLogAndAPlainListAreRead() throws IOException {
        assertEquals(new TagNames(4, Map.of(0, "Ammo", 1, "Ammo.Spare", 3, "Zone")), read("""
                \uFEFFLog file open
                [2025.06.15-12.00.00:000][  7]LogGameplayTags: Display: Tag Zone NetIndex: 3
                LogGameplayTags: Display: Assigning NetIndex (0) to Tag (Ammo)
                1 Ammo.Spare
                LogGameplayTags: Display: Tag Zone NetIndex: 3
                """));
    }

    @ParameterizedTest
    @CsvSource({
        "1 Ammo;1 Zone,line 2 gives Zone the index 1",
        "1 Ammo;2 Ammo,line 2 gives Ammo",
        "Log file open,names no gameplay tag"
    })
    void aFileWithNoListOrWithTwoIsRefused(String lines, String cause) {
        String error = assertThrows(DataAccessException.class, () -> read(lines.replace(';', '\n')))
                .getMessage();
        assertTrue(error.contains(cause), error);
    }
}

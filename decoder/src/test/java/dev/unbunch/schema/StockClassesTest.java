package dev.unbunch.schema;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.json.JsonValue;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Linker;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StockClassesTest {
    /** The resource's counts were worked out apart from this project's linker. */
    @Test
    void everyClassHasTheCountedHandlesAndFieldsInEveryRelease() throws IOException {
        JsonValue counts;
        try (InputStream in = StockClasses.class.getResourceAsStream("stock-classes.json")) {
            counts = JsonValue.parse(in.readAllBytes()).required("counts");
        }
        List<String> releases = Release.ALL.stream().map(Release::name).toList();
        int checked = 0;
        for (Map.Entry<String, JsonValue> type : counts.members().entrySet()) {
            for (Map.Entry<String, JsonValue> range : type.getValue().members().entrySet()) {
                String[] ends = range.getKey().split("-", -1);
                for (String name :
                        releases.subList(releases.indexOf(ends[0]), releases.indexOf(ends[ends.length - 1]) + 1)) {
                    ClassLayout layout =
                            new Linker(Schema.EMPTY, Profile.engine(name), Release.named(name)).link(type.getKey());
                    List<JsonValue> expected = range.getValue().items();
                    assertEquals(
                            expected.get(0).text() + " " + expected.get(1).text(),
                            layout.handles().size() + " " + layout.fieldCount(),
                            type.getKey() + " in " + name);
                    checked++;
                }
            }
        }
        assertTrue(checked > 450, checked + " counts");
    }

    @ParameterizedTest
    @CsvSource({
        "4.22,PlayerController,ServerUpdateCamera,78", "4.24,PlayerController,ServerUpdateCamera,79",
                "5.3,PlayerController,ClientSetViewTarget,55",
        "5.4,PlayerController,ClientSetViewTarget,56", "4.24,Character,ServerMove,32",
                "5.5,Character,ServerMovePacked,40",
        "4.22,AbilitySystemComponent,ReplicatedPredictionKeyMap,31",
                "5.5,AbilitySystemComponent,NetMulticast_InvokeGameplayCueAdded_WithParams,26"
    })
    void aFieldHasTheIndexOfTheManual(String engine, String className, String field, int index) {
        assertEquals(
                index,
                new Linker(Schema.EMPTY, Profile.engine(engine), Release.named(engine))
                        .link(className)
                        .fieldIndex(field));
    }

    @Test
    void theyAreWrittenAsASchemaThatReadsBack() throws IOException {
        Schema stock = StockClasses.of(Release.named("4.22")).all();
        assertEquals(stock, SchemaReader.read(SchemaWriter.write(stock).getBytes(StandardCharsets.UTF_8)));
    }
}

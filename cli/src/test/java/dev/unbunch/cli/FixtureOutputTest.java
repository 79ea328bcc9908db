package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.table.Column;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands' output on the project's own captures, kept as text so that a change shows in review. */
class FixtureOutputTest {
    @ParameterizedTest
    @ValueSource(strings = {"ue4.22", "ue4.27", "ue5.1", "ue5.5", "trouble"})
    void outputIsAsExpected(String name) throws IOException {
        StringBuilder text = new StringBuilder();
        List<List<String>> commands = List.of(
                List.of("summary"),
                List.of("packets"),
                List.of("show", "11"),
                List.of("query", "-e", "SELECT packet_number, direction, name, fields FROM messages"),
                List.of("query", "-e", "SELECT guid, channel, class_name, path, x, y, z, close_reason FROM actors"));
        for (List<String> command : commands) {
            List<String> line = new ArrayList<>(command);
            line.add(1, Run.fixture(name + ".pcap").toString());
            Run run = Run.of(line.toArray()).succeeded();
            text.append("$ unbunch ")
                    .append(String.join(" ", line))
                    .append('\n')
                    .append(run.out())
                    .append(run.err())
                    .append('\n');
        }
        Run.assertGolden(Run.fixture(name + ".txt"), text.toString().replace(Run.ROOT + File.separator, ""));
    }

    @Test
    void theColumnReferenceIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(
                "# Columns\n\nGenerated from the table definitions. [Tables and exports](tables.md) says how to use them.\n");
        int common = 6;
        appendTable(
                page,
                "Every table",
                "Rows that last a while, such as a connection or an actor, give their start.",
                Tables.PACKETS.columns().subList(0, common));
        for (Table<?> table : Tables.ALL) {
            appendTable(
                    page,
                    table.name(),
                    table.description(),
                    table.columns().subList(common, table.columns().size()));
        }
        Run.assertGolden(Run.ROOT.resolve("docs/columns.md"), page.toString());
    }

    private static void appendTable(StringBuilder page, String title, String description, List<Column> columns) {
        page.append("\n## " + title + "\n\n" + description + "\n\n| Column | Type | Meaning |\n|---|---|---|\n");
        columns.forEach(column -> page.append(
                "| `" + column.name() + "` | " + column.type().sql() + " | " + column.description() + " |\n"));
    }

    @Test
    void theManPagesAreCurrent() throws IOException {
        Map<String, String> pages = ManPage.all(Main.allCommands().getCommandSpec());
        for (Map.Entry<String, String> page : pages.entrySet()) {
            Run.assertGolden(Run.ROOT.resolve("man").resolve(page.getKey()), page.getValue());
        }
        assertEquals(pages.keySet(), Set.of(Run.ROOT.resolve("man").toFile().list()));
    }
}

package dev.unbunch.terminal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class TextTableTest {
    @Test
    void columnsAreAlignedByCellsOfTheTerminal() {
        TextTable table = new TextTable("Name", "N");
        table.add("冬冬", "1");
        table.add("Zoe\u0308", "2");
        table.add("😀a", "3");

        assertEquals(List.of("Name  N", "冬冬  1", "Zoe\u0308   2", "😀a   3"), table.takeLines());
    }
}

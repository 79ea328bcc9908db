package dev.unbunch.terminal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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

    private static List<String> within(int room, String... cells) {
        TextTable table = new TextTable("What");
        Stream.of(cells).forEach(table::add);
        return table.takeLines(room).subList(1, cells.length + 1);
    }

    @Test
    void aNameKeepsItsMemberWhileProseAndValuesLoseTheirEnd() {
        assertEquals(
                List.of(
                        "B_Hero...ReplicatedMovement",
                        "B_Hero_...(unread from #12)",
                        "the server sent nothing ...",
                        "{\"x\":1.5,\"y\":2.5,\"z\":3.5...",
                        "00112233445566778899aabb...",
                        "冬冬冬冬冬冬冬冬冬...Health"),
                within(
                        27,
                        "B_Hero_ShooterMannequin_C.ReplicatedMovement",
                        "B_Hero_ShooterMannequin_C.(unread from #12)",
                        "the server sent nothing for 2.5 s",
                        "{\"x\":1.5,\"y\":2.5,\"z\":3.5,\"w\":4.5}",
                        "00112233445566778899aabbccddeeff",
                        "冬".repeat(20) + ".Health"));
    }

    @Test
    void theFavouredColumnKeepsItsMemberBesideALongRemark() {
        TextTable table = new TextTable("What", "B").favour(0);
        table.add("PlayerPawn_Athena_C.ReplicatedMovement", "a remark that runs on and on and on");
        table.add("BP_VictoryDrone_Athena_C closed by Relevancy", "");

        assertEquals(
                List.of("PlayerP...ReplicatedMovement  a remark th...", "BP_VictoryDro...by Relevancy"),
                table.takeLines(44).subList(1, 3));
    }

    @Test
    void namesThatDifferOnlyInTheirMiddleStayApart() {
        String[] names = {
            "B_WeaponInstance_Pistol_Athena_Default_C.Instigator",
            "B_WeaponInstance_Rifle_Athena_Default_C.Instigator",
            "B_WeaponInstance_Shotgun_Athena_Default_C.Instigator"
        };
        assertEquals(
                List.of("...Pistol_A...Instigator", "...Rifle_At...Instigator", "...Shotgun_...Instigator"),
                within(24, names));
        for (int room = 12; room < 60; room++) {
            List<String> lines = within(room, names);
            assertEquals(3, Set.copyOf(lines).size(), lines.toString());
            assertTrue(lines.stream().mapToInt(String::length).max().orElseThrow() <= room, lines.toString());
        }
    }
}

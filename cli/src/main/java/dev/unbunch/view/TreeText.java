package dev.unbunch.view;

import dev.unbunch.dissect.FieldTree;
import dev.unbunch.dissect.PacketTree;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import java.util.List;

/** Prints packets as trees of fields, with each field's place and width in bits. */
public final class TreeText {
    private TreeText() {}

    public static void print(List<PacketTree> packets, Console console) {
        List<PacketTree.Section> sections =
                packets.stream().flatMap(packet -> packet.sections().stream()).toList();
        for (int i = 0; i < sections.size(); i++) {
            if (i > 0) {
                console.println("");
            }
            console.heading(sections.get(i).title());
            TextTable table = new TextTable(">Bit", ">Width", "Field");
            add(table, sections.get(i).fields(), "");
            table.takeLines().forEach(console::println);
        }
    }

    private static void add(TextTable table, List<FieldTree> fields, String indent) {
        for (FieldTree field : fields) {
            table.add(
                    Integer.toString(field.offset()),
                    field.width() < 0 ? "" : Integer.toString(field.width()),
                    indent + field.text());
            add(table, field.children(), indent + "  ");
        }
    }
}

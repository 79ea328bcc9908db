package dev.unbunch.view;

import dev.unbunch.profile.Profile;
import dev.unbunch.schema.ClassLayout;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import java.util.stream.Collectors;

/** Prints a class as the wire numbers it. */
public final class LayoutView {
    private LayoutView() {}

    public static void print(ClassSchema type, Profile profile, Console console) {
        ClassLayout layout = new ClassLayout(type, profile);
        console.heading(type.name()
                + (type.parent() == null ? "" : " : " + type.parent().name())
                + (layout.isComplete() ? "" : " (partly known)"));
        TextTable table = new TextTable("", ">Number", "Name", "Type");
        for (int i = 0; i < layout.handles().size(); i++) {
            Member member = layout.handles().get(i);
            if (!member.name().isEmpty()) {
                table.add(
                        "handle",
                        (i + 1) + (member.uncertain() ? "?" : ""),
                        member.name(),
                        TypeNames.of(member.type()));
            }
        }
        layout.fields().forEach((index, field) -> {
            if (field instanceof Rpc rpc) {
                table.add(
                        "field",
                        index.toString(),
                        rpc.name(),
                        rpc.parameters().stream()
                                .map(parameter -> TypeNames.of(parameter.type()) + " " + parameter.name())
                                .collect(Collectors.joining(", ", "(", ")")));
            } else {
                table.add("field", index.toString(), ((Member) field).name(), TypeNames.of(((Member) field).type()));
            }
        });
        table.takeLines().forEach(line -> console.println("  " + line));
        console.println("");
    }
}

package dev.unbunch.view;

import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Field;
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

    public static void print(ClassSchema type, ClassLayout layout, Console console) {
        console.heading(type.name()
                + (type.parent() == null ? "" : " : " + type.parent().name())
                + (layout.isComplete() ? "" : " (partly known)"));
        if (layout.conflict() != null) {
            console.warn(type.name() + " cannot be read: " + layout.conflict());
        }
        TextTable table = new TextTable("", ">Number", "Name", "Type");
        for (int i = 0; i < layout.handles().size(); i++) {
            Member member = layout.handles().get(i).member();
            if (!member.name().isEmpty()) {
                table.add(
                        "handle",
                        (i + 1) + (member.uncertain() ? "?" : ""),
                        member.name(),
                        TypeNames.of(member.type()));
            }
        }
        layout.fields().forEach((index, field) -> {
            if (field instanceof Field.Call call) {
                Rpc rpc = call.rpc();
                table.add(
                        "field",
                        index.toString(),
                        rpc.name(),
                        rpc.parameters().stream()
                                .map(parameter -> TypeNames.of(parameter.type()) + " " + parameter.name())
                                .collect(Collectors.joining(", ", "(", ")")));
            } else {
                table.add(
                        "field",
                        index.toString(),
                        field.name(),
                        ((Field.Delta) field).slot().typeName());
            }
        });
        table.takeLines().forEach(line -> console.println("  " + line));
        console.println("");
    }
}

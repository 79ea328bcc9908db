package dev.unbunch.dissect;

import dev.unbunch.bits.Bits;
import dev.unbunch.dissect.FieldTree.Kind;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.table.PacketNotes;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Json;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The lines that stand under an update's payload, which starts at bit {@code start}: its properties and calls. */
final class UpdateLines {
    private static final int SHOWN_VALUE = 200;

    private UpdateLines() {}

    static String name(Connection connection, @Nullable Actor actor) {
        return actor == null ? "an unknown actor" : PacketNotes.name(connection, actor);
    }

    static Node ofBlock(Connection connection, ObjectUpdate update, int start) {
        ObjectUpdate.Reading reading = update.reading();
        Bits inside = update.payload();
        Node lines = Node.root();
        Actor actor = update.object().actor();
        // An actor channel's bunch has its actor's class already.
        if (actor == null
                || actor.channel() == Actor.NO_CHANNEL
                || !name(connection, actor).equals(update.object().label())) {
            lines.tag(Kind.CLASS, update.object().label());
        }
        for (MemberValue property : reading.properties()) {
            lines.children.add(
                    member(property.customDelta() ? "field " : "property ", property, connection, inside, start)
                            .tag(Kind.PROPERTY, tag(property)));
        }
        for (MemberValue call : reading.calls()) {
            lines.children.add(member("call ", call, connection, inside, start).tag(Kind.RPC, tag(call)));
        }
        int known = reading.knownBits();
        if (reading.error() != null) {
            lines.children.add(
                    Node.fault("DOES NOT FIT " + update.object().className(), start + known, reading.error()));
        } else if (known > 0 && known < inside.length()) {
            lines.children.add(new Node(
                    "not known from here",
                    start + known,
                    inside.length() - known,
                    reading.stopHandle() < 0 ? "" : "property " + reading.stopHandle()));
        }
        return lines;
    }

    private static Node member(String kind, MemberValue member, Connection connection, Bits inside, int start) {
        String value = Json.cell(member.plain(connection));
        return new Node(
                kind + label(member),
                start + Math.max(0, member.bits().offsetIn(inside)),
                member.bits().length(),
                Escapes.clip(value == null ? member.bits().toHex() : value, SHOWN_VALUE) + doubt(member));
    }

    /** A batch shows only a handle, so this says whose state or call it is. */
    static Node ofIris(Connection connection, ObjectUpdate update, int start) {
        ReplicatedObject object = update.object();
        Actor actor = object.actor();
        String owner = name(connection, actor)
                + (object.subobject() == 0 ? "" : "." + Objects.toString(object.label(), "#" + object.subobject()));
        int width = update.payload().length();
        Node lines = Node.root().tag(Kind.CLASS, object.label());
        if (actor != null && !name(connection, actor).equals(object.label())) {
            lines.tag(Kind.CLASS, PacketNotes.knownName(connection, actor));
        }
        if (update.reading().calls().isEmpty()) {
            lines.children.add(new Node("of", start, width, owner));
        }
        for (MemberValue call : update.reading().calls()) {
            lines.children.add(new Node("call " + label(call), start, width, "on " + owner + doubt(call))
                    .tag(Kind.RPC, tag(call)));
        }
        return lines;
    }

    private static String label(MemberValue member) {
        return member.handle() + (member.name() == null ? "" : " " + member.name());
    }

    private static String tag(MemberValue member) {
        return Objects.toString(member.name(), "#" + member.handle());
    }

    private static String doubt(MemberValue member) {
        return member.guessed() ? " (guessed)" : "";
    }
}

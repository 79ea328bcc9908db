package dev.unbunch.view;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.ExportSection;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.iris.Blob;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.iris.PartAssembly;
import dev.unbunch.net.Datagram;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Json;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Waits for one packet of a session, and reads it and the bunches that it completes a second time, with a trace. */
public final class PacketDissector implements SessionListener {
    private static final int SHOWN_VALUE = 200;

    private record Section(String title, FieldTree tree) {}

    /** A block whose update has not been reported yet, with where it starts in the trace of its bunch. */
    private record Awaited(@Nullable Actor actor, long subobject, Bits payload, FieldTree tree, int start) {
        boolean is(ObjectUpdate update) {
            return Objects.equals(actor, update.object().actor())
                    && subobject == update.object().subobject()
                    && payload.equals(update.payload());
        }
    }

    /** An Iris bunch of the packet. Its updates are reported while its payload is still a valid view. */
    private record IrisPart(Bits payload, FieldTree tree) {}

    private final SessionInfo session;
    private final long number;
    private FieldTree tree = new FieldTree();
    private final List<Section> sections = new ArrayList<>();
    private Bits payload = Bits.EMPTY;
    private final List<Awaited> awaited = new ArrayList<>();
    private FieldTree latestTree = tree;
    private final List<IrisPart> iris = new ArrayList<>();

    public PacketDissector(SessionInfo session, long number) {
        this.session = session;
        this.number = number;
    }

    public boolean hasFound() {
        return !sections.isEmpty();
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        Datagram datagram = event.datagram();
        if (datagram.number() != number) {
            return;
        }
        // A Wi-Fi frame may hold several packets, and each gets a tree.
        tree = new FieldTree();
        payload = datagram.payload();
        String route = connection.isRecording()
                ? "recorded"
                : "connection " + connection.id() + ", " + event.direction().label() + " " + datagram.source() + " -> "
                        + datagram.destination();
        sections.add(new Section(
                "Packet " + number + " at " + Units.fixed(session.seconds(datagram.time()), 6) + " s, " + route + ", "
                        + Units.count(datagram.size(), "byte") + (datagram.decrypted() ? ", shown as decrypted" : ""),
                tree));
        BitReader in = new BitReader(payload, tree);
        Packet packet = PacketCodec.read(in, datagram.isCut(), event.direction(), connection.profile());
        if (packet instanceof Packet.Damaged damaged) {
            tree.remark("DAMAGED", damaged.bitOffset(), -1, damaged.reason());
        } else if (datagram.isCut()) {
            tree.remark(
                    "CUT",
                    payload.length(),
                    -1,
                    "the snap length kept " + payload.byteLength() + " of " + datagram.size() + " bytes");
        } else {
            int end = payload.length()
                    - 8 * connection.profile().wrapper(event.direction()).tailBytes();
            tree.remark(
                    "terminator",
                    in.position(),
                    end - in.position(),
                    payload.slice(in.position(), end - in.position()).toBinary());
        }
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        if (packet.datagram().number() == number && bunch.is(Bunch.HAS_EXPORTS)) {
            dissect(bunch, ExportSection::read);
        }
    }

    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        if (arrival.number() == number) {
            dissect(bunch, in -> ControlMessage.readAll(in, arrival.direction(), connection.profile()));
        }
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        if (arrival.number() == number) {
            int classBytes = content == null ? 0 : content.classBytes().byteLength();
            String name = actor == null ? "an unknown actor" : PacketLines.name(connection, actor);
            dissect(bunch, in -> {
                in.begin("for " + name);
                ActorBunch.read(in, bunch, arrival.direction(), connection.profile(), classBytes, connection.objects());
                in.end();
            });
            for (ContentBlock block : content == null ? List.<ContentBlock>of() : content.blocks()) {
                awaited.add(new Awaited(
                        actor,
                        block.subobject().guid(),
                        block.payload().copy(),
                        latestTree,
                        block.payload().offsetIn(bunch.payload())));
            }
        }
    }

    @Override
    public void irisBunch(Connection connection, Arrival arrival, Bunch bunch, @Nullable IrisBunch content) {
        IrisLayout layout = content == null ? connection.irisLayout() : content.layout();
        if (arrival.number() == number && layout != null) {
            dissect(bunch, in -> {
                in.begin("Iris " + layout);
                IrisBunch.read(in, layout);
                in.end();
            });
            iris.add(new IrisPart(bunch.payload(), latestTree));
        }
    }

    @Override
    public void irisJoined(Connection connection, Arrival arrival, PartAssembly.Whole whole, IrisLayout layout) {
        if (arrival.number() == number) {
            FieldTree joined = new FieldTree();
            sections.add(new Section(
                    "The " + whole.parts().size() + " parts that this packet completes, counted from their own start",
                    joined));
            Blob.readJoined(new BitReader(whole.bits(), joined), whole.kind(), whole.owner() == 0, layout);
        }
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        if (update.arrival().number() == number && !update.payload().isEmpty()) {
            awaited.stream().filter(block -> block.is(update)).findFirst().ifPresent(block -> {
                awaited.remove(block);
                annotate(connection, update, block.tree, block.start);
            });
            iris.forEach(part -> annotateIris(connection, update, part));
        }
    }

    /** A batch shows only a handle, so this says whose state or call it is. */
    private static void annotateIris(Connection connection, ObjectUpdate update, IrisPart part) {
        int start = update.payload().offsetIn(part.payload);
        Actor actor = update.object().actor();
        String owner = (actor == null ? "an unknown actor" : PacketLines.name(connection, actor))
                + (update.object().subobject() == 0
                        ? ""
                        : "."
                                + Objects.toString(
                                        update.object().label(),
                                        "#" + update.object().subobject()));
        if (start >= 0 && update.reading().calls().isEmpty()) {
            part.tree.annotate(start, "of", start, update.payload().length(), owner);
        }
        for (MemberValue call :
                start < 0 ? List.<MemberValue>of() : update.reading().calls()) {
            part.tree.annotate(
                    start,
                    "call " + call.handle() + (call.name() == null ? "" : " " + call.name()),
                    start,
                    update.payload().length(),
                    "on " + owner + (call.guessed() ? " (guessed)" : ""));
        }
    }

    private static void annotate(Connection connection, ObjectUpdate update, FieldTree target, int start) {
        ObjectUpdate.Reading reading = update.reading();
        Bits inside = update.payload();
        for (MemberValue field : Stream.concat(reading.properties().stream(), reading.calls().stream())
                .toList()) {
            String kind = reading.calls().contains(field) ? "call " : field.customDelta() ? "field " : "property ";
            String value = Objects.toString(
                    Json.cell(field.plain(connection)), field.bits().toHex());
            target.annotate(
                    start,
                    kind + field.handle() + (field.name() == null ? "" : " " + field.name()),
                    start + Math.max(0, field.bits().offsetIn(inside)),
                    field.bits().length(),
                    Escapes.clip(value, SHOWN_VALUE) + (field.guessed() ? " (guessed)" : ""));
        }
        int known = reading.knownBits();
        if (reading.error() != null) {
            target.annotate(start, "DOES NOT FIT " + update.object().className(), start + known, -1, reading.error());
        } else if (known > 0 && known < inside.length()) {
            target.annotate(
                    start,
                    "not known from here",
                    start + known,
                    inside.length() - known,
                    reading.stopHandle() < 0 ? "" : "property " + reading.stopHandle());
        }
    }

    private void dissect(Bunch bunch, Consumer<BitReader> decoder) {
        if (bunch.payload().isEmpty()) {
            return;
        }
        int offset = bunch.payload().offsetIn(payload);
        FieldTree target = offset >= 0 ? tree.inside(offset) : new FieldTree();

        latestTree = target;
        if (offset < 0) {
            sections.add(new Section(
                    "The whole bunch that this packet completes on channel " + bunch.channel() + ", "
                            + Units.count(bunch.payload().length(), "bit") + ", counted from its own start",
                    target));
        }
        try {
            decoder.accept(new BitReader(bunch.payload(), target));
        } catch (WireException e) {
            target.remark("DAMAGED", e.bitOffset(), -1, e.reason());
        }
    }

    public void print(Console console) {
        for (int i = 0; i < sections.size(); i++) {
            if (i > 0) {
                console.println("");
            }
            console.heading(sections.get(i).title());
            sections.get(i).tree().lines().forEach(console::println);
        }
    }
}

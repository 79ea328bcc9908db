package dev.unbunch.view;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ExportSection;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.net.Datagram;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.DecodedField;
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

    private final SessionInfo session;
    private final long number;
    private final FieldTree tree = new FieldTree();
    private final List<Section> sections = new ArrayList<>();
    private Bits payload = Bits.EMPTY;
    private Bits latestBunch = Bits.EMPTY;
    private FieldTree latestTree = tree;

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
        }
    }

    @Override
    public boolean wantsBlocks() {
        return true;
    }

    @Override
    public void block(Connection connection, Arrival arrival, DecodedBlock block) {
        Bits inside = block.block().payload();
        if (arrival.number() != number || inside.isEmpty()) {
            return;
        }
        int start = inside.offsetIn(latestBunch);
        for (DecodedField field : Stream.concat(block.properties().stream(), block.calls().stream())
                .toList()) {
            String kind = block.calls().contains(field) ? "call " : field.customDelta() ? "field " : "property ";
            latestTree.annotate(
                    start,
                    kind + field.handle() + (field.name() == null ? "" : " " + field.name()),
                    field.bits().offsetIn(latestBunch),
                    field.bits().length(),
                    Escapes.clip(
                                    Objects.toString(
                                            Json.cell(field.value()),
                                            field.bits().toHex()),
                                    SHOWN_VALUE)
                            + (field.guessed() ? " (guessed)" : ""));
        }
        if (block.error() != null) {
            latestTree.annotate(
                    start, "DOES NOT FIT " + block.className(), start + block.knownBits(), -1, block.error());
        } else if (block.knownBits() > 0 && block.knownBits() < inside.length()) {
            latestTree.annotate(
                    start, "not known from here", start + block.knownBits(), inside.length() - block.knownBits(), "");
        }
    }

    private void dissect(Bunch bunch, Consumer<BitReader> decoder) {
        if (bunch.payload().isEmpty()) {
            return;
        }
        int offset = bunch.payload().offsetIn(payload);
        FieldTree target = offset >= 0 ? tree.inside(offset) : new FieldTree();
        latestBunch = bunch.payload();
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

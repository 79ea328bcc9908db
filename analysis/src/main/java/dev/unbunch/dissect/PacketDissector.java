package dev.unbunch.dissect;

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
import dev.unbunch.dissect.FieldTree.Kind;
import dev.unbunch.dissect.PacketTree.Source;
import dev.unbunch.iris.Blob;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.iris.PartAssembly;
import dev.unbunch.net.Datagram;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import dev.unbunch.table.PacketNotes;
import dev.unbunch.text.Units;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Reads a connection's packets and the bunches that they complete a second time, with a trace. */
final class PacketDissector implements SessionListener {
    /** Several times the blocks that the decoder lets wait for their names. */
    private static final int MAX_AWAITED = 1 << 15;

    /** A content block, as its update will describe it. */
    private record Block(long number, @Nullable Actor actor, long subobject, long fingerprint) {}

    /** Where a payload starts: in which part of the tree, and at which offset. */
    private record Place(int part, int offset) {
        static final Place NOWHERE = new Place(Piece.Under.NOWHERE, 0);

        Place plus(int bits) {
            return new Place(part, offset + bits);
        }
    }

    private final SessionInfo session;
    private final int connectionId;
    private final LongPredicate wanted;
    private final Consumer<Piece> out;
    private final Map<Block, Deque<Place>> awaited = new LinkedHashMap<>();
    private int parts;

    // Views of the latest packet and Iris bunch. They only tell where other views lie, and are never read.
    private Bits payload = Bits.EMPTY;
    private Bits iris = Bits.EMPTY;
    private Place irisPlace = Place.NOWHERE;
    private @Nullable Arrival irisArrival;

    private PacketDissector(SessionInfo session, int connectionId, LongPredicate wanted, Consumer<Piece> out) {
        this.session = session;
        this.connectionId = connectionId;
        this.wanted = wanted;
        this.out = out;
    }

    /** A listener that hands on the pieces of the packets whose numbers are wanted. */
    static SessionListener of(SessionInfo session, Connection connection, LongPredicate wanted, Consumer<Piece> out) {
        PacketDissector dissector = new PacketDissector(session, connection.id(), wanted, out);
        return dissector.andThen(new PacketNotes(dissector::note, dissector::note));
    }

    private void note(Arrival arrival, String text) {
        if (wanted.test(arrival.number())) {
            add(arrival, new Piece.Note(false, text));
        }
    }

    private void add(Arrival arrival, Piece.Part part) {
        out.accept(new Piece(connectionId, arrival, part));
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        Datagram datagram = event.datagram();
        if (!wanted.test(datagram.number())) {
            return;
        }
        payload = datagram.payload();
        NodeTrace trace = new NodeTrace(0);
        BitReader in = new BitReader(payload, trace);
        Packet packet = PacketCodec.read(in, datagram.isCut(), event.direction(), connection.profile());
        List<Node> fields = trace.root.children;
        if (packet instanceof Packet.Damaged damaged) {
            fields.add(Node.fault("DAMAGED", damaged.bitOffset(), damaged.reason()));
        } else if (datagram.isCut()) {
            fields.add(new Node(
                    "CUT",
                    payload.length(),
                    -1,
                    "the snap length kept " + payload.byteLength() + " of " + datagram.size() + " bytes"));
        } else {
            int width = payload.length()
                    - 8 * connection.profile().wrapper(event.direction()).tailBytes()
                    - in.position();
            fields.add(new Node(
                    "terminator",
                    in.position(),
                    width,
                    payload.slice(in.position(), width).toBinary()));
        }
        add(
                PacketNotes.arrival(event),
                new Piece.Start(
                        datagram.decrypted(),
                        title(connection, event),
                        summary(connection, event),
                        payload.copy(),
                        trace.root));
    }

    private String title(Connection connection, PacketEvent event) {
        Datagram datagram = event.datagram();
        String route = connection.isRecording()
                ? "recorded"
                : "connection " + connection.id() + ", " + event.direction().label() + " " + datagram.source() + " -> "
                        + datagram.destination();
        return "Packet " + datagram.number() + " at " + Units.fixed(session.seconds(datagram.time()), 6) + " s, "
                + route + ", " + Units.count(datagram.size(), "byte")
                + (datagram.decrypted() ? ", shown as decrypted" : "");
    }

    private String summary(Connection connection, PacketEvent event) {
        PacketHeader header = event.packet().header();
        String numbers = header == null || connection.isRecording()
                ? ""
                : "seq " + header.sequence() + (header.ack() == PacketHeader.NO_ACK ? "" : " ack " + header.ack())
                        + ", ";
        return event.direction().label() + " " + numbers + PacketNotes.content(session, connection, event);
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        if (wanted.test(packet.datagram().number()) && bunch.is(Bunch.HAS_EXPORTS)) {
            dissect(PacketNotes.arrival(packet), bunch, ExportSection::read, root -> {});
        }
    }

    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        if (wanted.test(arrival.number())) {
            dissect(
                    arrival,
                    bunch,
                    in -> ControlMessage.readAll(in, arrival.direction(), connection.profile()),
                    root -> root.children.stream()
                            .filter(node -> node.name.equals("message") && node.width >= 0)
                            .forEach(message -> message.tag(Kind.MESSAGE, message.value)));
        }
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        if (!wanted.test(arrival.number())) {
            return;
        }
        String className = actor == null ? null : PacketNotes.knownName(connection, actor);
        if (bunch.payload().isEmpty()) {
            add(arrival, Place.NOWHERE, Node.root().tag(Kind.CLASS, className));
            return;
        }
        int classBytes = content == null ? 0 : content.classBytes().byteLength();
        Place place = dissect(
                arrival,
                bunch,
                in -> {
                    in.begin("for " + UpdateLines.name(connection, actor));
                    ActorBunch.read(
                            in, bunch, arrival.direction(), connection.profile(), classBytes, connection.objects());
                    in.end();
                },
                root -> root.children.get(0).tag(Kind.CLASS, className));
        for (ContentBlock block : content == null ? List.<ContentBlock>of() : content.blocks()) {
            if (!block.payload().isEmpty()) {
                await(
                        new Block(
                                arrival.number(),
                                actor,
                                block.subobject().guid(),
                                block.payload().fingerprint()),
                        place.plus(block.payload().offsetIn(bunch.payload())));
            }
        }
    }

    private void await(Block block, Place place) {
        awaited.computeIfAbsent(block, unused -> new ArrayDeque<>(1)).add(place);
        if (awaited.size() > MAX_AWAITED) {
            awaited.remove(awaited.keySet().iterator().next());
        }
    }

    @Override
    public void irisBunch(Connection connection, Arrival arrival, Bunch bunch, @Nullable IrisBunch content) {
        IrisLayout layout = content == null ? connection.irisLayout() : content.layout();
        if (wanted.test(arrival.number()) && layout != null) {
            iris = bunch.payload();
            irisArrival = arrival;
            irisPlace = dissect(
                    arrival,
                    bunch,
                    in -> {
                        in.begin("Iris " + layout);
                        IrisBunch.read(in, layout);
                        in.end();
                    },
                    root -> {});
        }
    }

    @Override
    public void irisJoined(Connection connection, Arrival arrival, PartAssembly.Whole whole, IrisLayout layout) {
        if (wanted.test(arrival.number())) {
            NodeTrace trace = new NodeTrace(0);
            Blob.readJoined(new BitReader(whole.bits(), trace), whole.kind(), whole.owner() == 0, layout);
            String title =
                    "The " + whole.parts().size() + " parts that this packet completes, counted from their own start";
            add(
                    arrival,
                    new Piece.Apart(
                            nextPart(), Source.JOINED_PARTS, title, whole.bits().copy(), trace.root));
        }
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        Arrival arrival = update.arrival();
        if (!wanted.test(arrival.number())) {
            return;
        }
        ReplicatedObject object = update.object();
        Place place = take(new Block(
                arrival.number(),
                object.actor(),
                object.subobject(),
                update.payload().fingerprint()));
        int inIris = arrival.equals(irisArrival) && !update.payload().isEmpty()
                ? update.payload().offsetIn(iris)
                : -1;
        if (place == null && inIris >= 0) {
            place = irisPlace.plus(inIris);
            add(arrival, place, UpdateLines.ofIris(connection, update, place.offset));
        } else {
            place = place == null ? Place.NOWHERE : place;
            add(arrival, place, UpdateLines.ofBlock(connection, update, place.offset));
        }
        if (update.hasProperties() || !update.reading().properties().isEmpty()) {
            add(arrival, new Piece.Note(true, Objects.toString(object.label(), "(unknown)")));
        }
    }

    private @Nullable Place take(Block block) {
        Deque<Place> places = awaited.get(block);
        if (places != null && places.size() == 1) {
            awaited.remove(block);
        }
        return places == null ? null : places.remove();
    }

    private void add(Arrival arrival, Place place, Node lines) {
        add(arrival, new Piece.Under(place.part, place.offset, lines));
    }

    private int nextPart() {
        return parts++ & Integer.MAX_VALUE;
    }

    /** Returns where the bunch's payload starts. */
    private Place dissect(Arrival arrival, Bunch bunch, Consumer<BitReader> decoder, Consumer<Node> tagger) {
        Bits bits = bunch.payload();
        if (bits.isEmpty()) {
            return Place.NOWHERE;
        }
        int offset = bits.offsetIn(payload);
        Place place = new Place(nextPart(), Math.max(0, offset));
        NodeTrace trace = new NodeTrace(place.offset);
        try {
            decoder.accept(new BitReader(bits, trace));
        } catch (WireException e) {
            trace.root.children.add(Node.fault("DAMAGED", place.offset + e.bitOffset(), e.reason()));
        }
        tagger.accept(trace.root);
        if (offset >= 0) {
            add(arrival, new Piece.Inside(place.part, offset, trace.root));
        } else {
            String title = "The whole bunch that this packet completes on channel " + bunch.channel() + ", "
                    + Units.count(bits.length(), "bit") + ", counted from its own start";
            add(arrival, new Piece.Apart(place.part, Source.WHOLE_BUNCH, title, bits.copy(), trace.root));
        }
        return place;
    }
}

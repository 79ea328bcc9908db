package dev.unbunch.cli;

import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.iris.Attachment;
import dev.unbunch.iris.Batch;
import dev.unbunch.iris.BatchObject;
import dev.unbunch.iris.Blob;
import dev.unbunch.iris.Creation;
import dev.unbunch.iris.Entry;
import dev.unbunch.iris.Exports;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.iris.Reference;
import dev.unbunch.iris.Token;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketInfo;
import dev.unbunch.packet.Prefix;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A connection that replicates with Iris, made with the project's writer. It starts after the login. */
public final class IrisSession {
    static final long CONTROLLER = 2;
    static final long CRATE_TYPE = 7;
    private static final Endpoint CLIENT = VirtualNetwork.SERVER.withPort(50_000);
    private static final Bits ALL_ACKED = Bits.ofHex("ffffffff");

    final IrisLayout layout;
    final List<Datagram> datagrams = new ArrayList<>();
    private int fromServer = 100;
    private int fromClient = 900;

    /** It begins with the creation of a player controller, and enough idle packets to be recognised. */
    public IrisSession(IrisLayout layout) {
        this.layout = layout;
        send(create(CONTROLLER, 5, "BP_PlayerController_C", Bits.ofHex("0000000001"), Bits.ofHex("ab")));
        for (int i = 0; i < 12; i++) {
            send(Batch.of(CONTROLLER, null, BatchObject.withState(CONTROLLER, null, Bits.of(new byte[i + 1]))));
        }
    }

    /** With a null class, the capture is taken to have missed the archetype's export. */
    static Batch create(long handle, long archetype, String className, Bits classData, Bits state) {
        Reference asset = new Reference(
                archetype + 1000,
                false,
                new Token(Token.STRING, archetype + 1000, false, "/Game/" + className),
                Reference.NONE);
        Reference export = new Reference(
                archetype, false, new Token(Token.STRING, archetype, false, "Default__" + className), asset);
        Creation creation = new Creation.OfActor(
                0xABC00 + archetype,
                Reference.to(archetype),
                Reference.NONE,
                Spawn.Transform.at(new Vector(100, (double) handle, 0.5)),
                false,
                classData);
        return Batch.of(
                handle,
                className == null ? null : new Exports(List.of(), List.of(export), List.of()),
                BatchObject.withState(handle, creation, state));
    }

    static Batch crate(long handle, Bits state) {
        return create(handle, CRATE_TYPE, "BP_Crate_C", Bits.EMPTY, state);
    }

    /** With a root, as a client sends it. */
    static Batch call(long owner, Reference root, int index, int function, Bits parameters) {
        Blob call = new Blob.Call(
                new Blob.Kind(Blob.CALL, true), root, Reference.NONE, 0, function, parameters, Bits.EMPTY);
        return Batch.of(owner, null, BatchObject.withAttachments(owner, List.of(new Attachment(index, call, 0))));
    }

    /** One batch for each part of a huge object. */
    List<Batch> huge(Batch content) {
        return Blob.Part.split(
                        new Blob.HugeObject(new Blob.Kind(Blob.OBJECT_DATA, true), 0, List.of(content)), 40, layout)
                .stream()
                .map(part -> new Batch(
                        0,
                        List.of(BatchObject.withAttachments(
                                0, List.of(new Attachment((int) part.sequence(), part, 0)))),
                        null,
                        true,
                        0,
                        0))
                .toList();
    }

    IrisSession send(Entry... entries) {
        return send(IrisBunch.of(layout, entries).write());
    }

    /** The server's bunch, and the client's ack. */
    IrisSession send(Bits payload) {
        add(Direction.SERVER_TO_CLIENT, ++fromServer, fromClient, payload);
        return answer(Bits.EMPTY);
    }

    IrisSession answer(Bits payload) {
        add(Direction.CLIENT_TO_SERVER, ++fromClient, fromServer, payload);
        return this;
    }

    private void add(Direction direction, int sequence, int ack, Bits payload) {
        List<Bunch> bunches = payload.isEmpty()
                ? List.of()
                : List.of(Bunch.of(ChannelType.DATA_STREAM_INDEX, ChannelType.DATA_STREAM, 0, payload));
        Packet.Data packet = new Packet.Data(
                Prefix.ZERO, new PacketHeader(sequence, ack, ALL_ACKED, PacketInfo.NONE), List.of(), bunches);
        datagrams.add(new Datagram(
                0,
                1_700_000_000_000_000_000L + datagrams.size() * 20_000_000L,
                direction.fromServer() ? VirtualNetwork.SERVER : CLIENT,
                direction.fromServer() ? CLIENT : VirtualNetwork.SERVER,
                PacketCodec.write(packet, direction, Captures.PROFILE)));
    }

    /** A little of everything, for a fuzzer to start from. */
    public List<Bits> samples() {
        return Stream.concat(
                        Stream.of(
                                crate(10, Bits.ofHex("1234")),
                                call(CONTROLLER, null, 3, 9, Bits.ofBinary("1")),
                                call(0, Reference.to(CONTROLLER), 0, 70, Bits.EMPTY),
                                new Entry.Destroy(10, 0, true, 0)),
                        huge(crate(12, Bits.of(new byte[150]))).stream())
                .map(entry -> IrisBunch.of(layout, entry).write())
                .toList();
    }

    /** The session, gone on with these bunches of the server. */
    public List<Datagram> then(List<Bits> payloads) {
        payloads.forEach(this::send);
        return datagrams;
    }
}

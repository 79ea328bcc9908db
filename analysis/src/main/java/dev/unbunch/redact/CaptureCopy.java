package dev.unbunch.redact;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapngWriter;
import dev.unbunch.handler.HandlerChain;
import dev.unbunch.ip.FrameDecoder;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.Prefix;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.OpenCapture;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Notes which packets of a capture are Unreal's, and then writes those alone, in their order. */
final class CaptureCopy implements SessionListener {
    private record Opener(HandlerChain handlers, Direction direction) {}

    private final BitSet kept = new BitSet();

    /** The packets that cannot be read and may hold a login, by how many of their bytes stay. The rest is blanked. */
    private final Map<Integer, BitSet> blanked = new HashMap<>();

    /** For each sender and receiver, by the first packet that it opened. */
    private final Map<List<Endpoint>, NavigableMap<Long, Opener>> ciphers = new HashMap<>();

    private final AddressBook addresses;
    private final Pseudonyms pseudonyms;

    CaptureCopy(AddressBook addresses, Pseudonyms pseudonyms) {
        this.pseudonyms = pseudonyms;
        this.addresses = addresses;
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        if (connection.isRecording()) {
            return;
        }
        Datagram datagram = event.datagram();
        if (datagram.number() >= Integer.MAX_VALUE) {
            throw new DataAccessException("a capture of more than " + Units.count(Integer.MAX_VALUE)
                    + " packets cannot be redacted; split it first");
        }
        kept.set((int) datagram.number());
        addresses.of(datagram.source());
        addresses.of(datagram.destination());
        Packet packet = event.packet();
        boolean inLogin = packet instanceof Packet.Damaged
                && !event.direction().fromServer()
                && connection.login().playerId() == null
                && connection.total(Counter.ACTOR_OPENS) == 0;
        if (!packet.isHandshake() && (packet instanceof Packet.Cut || inLogin)) {
            PacketHeader header = packet.header();
            int headerBytes = header == null
                    ? 0
                    : PacketCodec.write(
                                    new Packet.Data(Prefix.ZERO, header, List.of(), List.of()),
                                    event.direction(),
                                    connection.profile())
                            .byteLength();
            blanked.computeIfAbsent(headerBytes, unused -> new BitSet()).set((int) datagram.number());
        }
        HandlerChain handlers = connection.decryption().handlers(connection.profile());
        if (datagram.decrypted() && handlers != null) {
            NavigableMap<Long, Opener> used = ciphers.computeIfAbsent(
                    List.of(datagram.source(), datagram.destination()), unused -> new TreeMap<>());
            Opener opener = new Opener(handlers, event.direction());
            if (used.isEmpty() || !used.lastEntry().getValue().equals(opener)) {
                used.put(datagram.number(), opener);
            }
        }
    }

    int blanked() {
        return blanked.values().stream().mapToInt(BitSet::cardinality).sum();
    }

    void write(OpenCapture capture, Replacements replacements, OutputStream out) throws IOException {
        PcapngWriter writer = new PcapngWriter(out, ByteOrder.LITTLE_ENDIAN);
        int link = writer.addInterface(LinkType.RAW, "redacted");
        FrameDecoder decoder = new FrameDecoder();
        FrameEncoder encoder = new FrameEncoder();
        for (Frame frame = capture.next(); frame != null; frame = capture.next()) {
            if (frame.linkType() == Frame.CARRIED_STATE) {
                // Its player may send nothing in this file, and so be known from here alone.
                byte[] state = CaptureDecoder.rewriteState(
                        Bits.ofBytes(frame.data(), frame.offset(), frame.length()),
                        addresses::of,
                        pseudonyms::of,
                        replacements::apply);
                if (state != null) {
                    writer.writeCarriedState(frame.time(), state);
                }
                continue;
            }
            Datagram datagram = decoder.decode(frame);
            if (datagram != null && datagram.number() <= Integer.MAX_VALUE && kept.get((int) datagram.number())) {
                Bits payload = blank((int) datagram.number(), decrypted(datagram));
                writer.write(
                        link,
                        encoder.encode(new Datagram(
                                0,
                                datagram.time(),
                                addresses.of(datagram.source()),
                                addresses.of(datagram.destination()),
                                replacements.apply(payload),
                                datagram.isCut() ? datagram.size() : payload.byteLength())));
            }
        }
    }

    private Bits blank(int number, Bits payload) {
        for (Map.Entry<Integer, BitSet> packets : blanked.entrySet()) {
            if (packets.getValue().get(number)) {
                return Bits.of(Arrays.copyOf(Arrays.copyOf(payload.toBytes(), packets.getKey()), payload.byteLength()));
            }
        }
        return payload;
    }

    private Bits decrypted(Datagram datagram) {
        Map.Entry<Long, Opener> cipher = ciphers.getOrDefault(
                        List.of(datagram.source(), datagram.destination()), Collections.emptyNavigableMap())
                .floorEntry(datagram.number());
        Bits clear = cipher == null || datagram.isCut()
                ? null
                : cipher.getValue()
                        .handlers()
                        .open(datagram.payload(), cipher.getValue().direction());
        return clear == null ? datagram.payload() : clear;
    }
}

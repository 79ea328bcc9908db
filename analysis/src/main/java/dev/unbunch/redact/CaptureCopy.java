package dev.unbunch.redact;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapngWriter;
import dev.unbunch.ip.FrameDecoder;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.packet.Packet;
import dev.unbunch.redact.PacketReadings.Reading;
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
import java.util.ArrayList;
import java.util.List;

/** Notes which packets of a capture are Unreal's and how each was read, and then writes those alone, in their order. */
final class CaptureCopy implements SessionListener {
    /** A login lies within a client's first packets. */
    private static final int LOGIN_PACKETS = 32;

    private static final int MAX_PACKETS = 1 << 30;

    private final PacketReadings readings = new PacketReadings();
    private final AddressBook addresses;
    private final Pseudonyms pseudonyms;
    private final ControlScrubber control;

    CaptureCopy(AddressBook addresses, Pseudonyms pseudonyms, ControlScrubber control) {
        this.pseudonyms = pseudonyms;
        this.addresses = addresses;
        this.control = control;
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        Datagram datagram = event.datagram();
        if (datagram.number() >= MAX_PACKETS) {
            throw new DataAccessException("a capture of more than " + Units.count(MAX_PACKETS)
                    + " packets cannot be redacted; split it first");
        }
        addresses.of(datagram.source());
        addresses.of(datagram.destination());
        Reading reading = new Reading(
                connection.profile(),
                event.direction(),
                datagram.decrypted() ? connection.decryption().handlers(connection.profile()) : null,
                event.order() != PacketEvent.Order.UNNUMBERED);
        readings.add(datagram, reading);
        if (event.packet() instanceof Packet.Authentication auth
                && auth.message().steamId() != 0) {
            pseudonyms.of(Long.toUnsignedString(auth.message().steamId()));
        }
        if (!(event.packet() instanceof Packet.Data)
                && !event.direction().fromServer()
                && connection.counts(event.direction()).get(Counter.DATA_PACKETS) <= LOGIN_PACKETS
                && connection.total(Counter.CONTENT_BLOCKS) == 0) {
            control.learnStrings(datagram.payload());
        }
    }

    void write(OpenCapture capture, PacketScrubber scrubber, Replacements replacements, OutputStream out)
            throws IOException {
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
            List<Datagram> datagrams = new ArrayList<>(1);
            for (Datagram one = decoder.decode(frame); one != null; one = decoder.next(frame)) {
                datagrams.add(one);
            }
            for (Datagram datagram : datagrams) {
                Reading reading = readings.of(datagram, datagrams.size() == 1);
                if (reading == null) {
                    continue;
                }
                Bits payload = scrubber.scrub(
                        reading.clear(datagram),
                        datagram.isCut(),
                        reading.direction(),
                        reading.profile(),
                        reading.numbered());
                writer.write(
                        link,
                        encoder.encode(new Datagram(
                                0,
                                datagram.time(),
                                addresses.of(datagram.source()),
                                addresses.of(datagram.destination()),
                                payload,
                                datagram.isCut() ? datagram.size() : payload.byteLength())));
            }
        }
    }
}

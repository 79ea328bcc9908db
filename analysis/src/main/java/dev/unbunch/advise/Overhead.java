package dev.unbunch.advise;

import dev.unbunch.bunch.Bunch;
import dev.unbunch.packet.Packet;
import dev.unbunch.profile.Limits;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import org.jspecify.annotations.Nullable;

/** Calls and packets whose headers outweigh their payload, where several could share one header. */
final class Overhead implements Rule {
    private static final int PACKET_RATE = 60;

    /** Packets are too many only well above that rate, since a capture's clock jitters. */
    private static final int FAST_PACKETS = 80;

    /** The length of the array that a batch of calls becomes. */
    private static final int LENGTH_BITS = 16;

    private static final class Batch {
        long packet = -1;
        int calls;
    }

    /** The packets of one direction. */
    private static final class Packets {
        final Pace pace = new Pace(FAST_PACKETS, 20);
        long slot = Long.MIN_VALUE;
        long bitsInSlot;

        @Nullable
        Found found;
    }

    private final Tallies tallies;
    private final MemberStates<Batch> batches = new MemberStates<>(Batch::new);
    private final Packets fromServer = new Packets();
    private final Packets fromClient = new Packets();

    Overhead(Tallies tallies) {
        this.tallies = tallies;
    }

    @Override
    public void bunch(SentBunch bunch) {
        SentMember call = bunch.soleGameCall();
        if (call == null) {
            return;
        }
        Batch batch = batches.of(bunch.actor, call);
        batch.calls = batch.packet == bunch.arrival.number() ? batch.calls + 1 : 1;
        batch.packet = bunch.arrival.number();
        Found found = tallies.of(bunch.time(), call.subject(Waste.SMALL_CALLS), Found::new);
        found.seen++;
        int headers = bunch.headerBits() + call.block.headerBits() + call.headerBits;
        if (batch.calls > 1 && headers > call.bits() - call.headerBits) {
            found.save(bunch.dropHeader()
                    + call.block.dropHeader()
                    + call.headerBits
                    - (batch.calls == 2 ? LENGTH_BITS : 0));
        }
    }

    @Override
    public SessionListener listener() {
        return new SessionListener() {
            @Override
            public void packet(Connection connection, PacketEvent event) {
                if (!connection.isRecording()
                        && event.order() == PacketEvent.Order.NEWEST
                        && event.packet() instanceof Packet.Data data) {
                    note(event, data, connection.profile());
                }
            }
        };
    }

    private void note(PacketEvent event, Packet.Data data, Profile profile) {
        boolean isServer = event.direction().fromServer();
        Packets packets = isServer ? fromServer : fromClient;
        long time = event.datagram().time();
        long payload = 0;
        for (int i = 0; i < data.bunches().size(); i++) {
            Bunch bunch = data.bunches().get(i);
            payload += bunch.headerBits(profile) + bunch.payload().length();
        }
        long bits = (long) event.datagram().size() * Byte.SIZE;
        long slot = Math.floorDiv(time, 1_000_000_000L / PACKET_RATE);
        boolean fits = slot == packets.slot && packets.bitsInSlot + payload <= (long) profile.maxPacket() * Byte.SIZE;
        packets.slot = slot;
        packets.bitsInSlot = fits ? packets.bitsInSlot + payload : bits;
        boolean fast = packets.pace.keptUp(time);
        if (!tallies.counts(time)) {
            return;
        }
        Found found = packets.found;
        if (found == null) {
            found = tallies.of(
                    new Subject(isServer ? Waste.SMALL_SERVER_PACKETS : Waste.SMALL_CLIENT_PACKETS, "", ""),
                    Found::new);
            packets.found = found;
        }
        found.seen++;
        if (fast && fits && bits - payload > payload) {
            found.save(bits - payload);
        }
    }

    @Override
    public void ended(Actor actor) {
        batches.forget(actor);
    }

    private static final class Found extends Tally {
        @Override
        @Nullable
        Advice advice(Subject subject, Span span) {
            if (subject.waste() == Waste.SMALL_CALLS) {
                return new Advice(
                        saved,
                        "It is called several times a tick, and each call's headers outweigh its parameters.",
                        share("call") + " followed another on the same actor in the same packet.",
                        "Collect a tick's calls, and send them as one RPC with a TArray parameter.");
            } else if (seen < PACKET_RATE * span.playerSeconds() * Math.max(1, span.gameSpeed())) {
                // A lower rate would not touch the bursts of a connection that is slower than that on the whole.
                return null;
            }
            boolean isServer = subject.waste() == Waste.SMALL_SERVER_PACKETS;
            return new Advice(
                    saved,
                    (isServer ? "The server" : "The client")
                            + " sends many packets whose headers outweigh their bunches.",
                    "At " + PACKET_RATE + " a second, " + share("packet")
                            + " would not be sent separately. Each also costs " + Limits.IP_OVERHEAD
                            + " bytes of IP and UDP headers, which the saving leaves out.",
                    "Set " + (isServer ? "NetServerMaxTickRate" : "MaxNetTickRate") + " to " + PACKET_RATE
                            + " under [/Script/OnlineSubsystemUtils.IpNetDriver] in DefaultEngine.ini.");
        }
    }
}

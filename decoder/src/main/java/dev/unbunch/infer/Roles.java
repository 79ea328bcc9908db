package dev.unbunch.infer;

import dev.unbunch.bunch.Bunch;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.profile.Profile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the server from the client when no handshake has. */
final class Roles {
    private static final int DEFAULT_PORT = 7777;

    private Roles() {}

    /** The same framing with the ends exchanged. */
    static Trial reverse(Sample sample, Trial trial) {
        Profile.Builder profile = trial.profile.toBuilder();
        for (Direction direction : Direction.values()) {
            profile.wrapper(direction, trial.profile.wrapper(direction.reverse()));
        }
        return new Trial(sample, profile.build(), sample.peerOf(trial.server));
    }

    /** Weighs habits, for when both choices parse and neither end has sent what only one of them may. */
    static Trial guess(Sample sample, Trial one, Trial other) {
        int order = Integer.compare(framedActorBunches(sample, one), framedActorBunches(sample, other));
        order = order != 0 ? order : Boolean.compare(hasUsualPort(one.server), hasUsualPort(other.server));
        order = order != 0 ? order : Integer.compare(channelsUsed(sample, one), channelsUsed(sample, other));
        order = order != 0 ? order : Integer.compare(other.server.port(), one.server.port());
        return order >= 0 ? one : other;
    }

    private static boolean hasUsualPort(Endpoint end) {
        return end.port() >= DEFAULT_PORT && end.port() < DEFAULT_PORT + 32;
    }

    /** Only a server says whether a subobject is stably named, so blocks for subobjects frame in one direction. */
    private static int framedActorBunches(Sample sample, Trial trial) {
        int framed = 0;
        for (Datagram datagram : sample.datagrams()) {
            Direction direction = datagram.direction(trial.server);
            for (Bunch bunch : bunches(datagram, trial)) {
                framed +=
                        !bunch.isPartial() && ActorLayouts.tryRead(bunch, direction, trial.profile, 0) != null ? 1 : 0;
            }
        }
        return framed;
    }

    /** A server updates many actors; a client talks on the few that it owns. */
    private static int channelsUsed(Sample sample, Trial trial) {
        Set<Integer> channels = new HashSet<>();
        for (Datagram datagram : sample.from(trial.server)) {
            bunches(datagram, trial).forEach(bunch -> channels.add(bunch.channel()));
        }
        return channels.size();
    }

    private static List<Bunch> bunches(Datagram datagram, Trial trial) {
        Packet packet = PacketCodec.read(datagram, datagram.direction(trial.server), trial.profile);
        return packet instanceof Packet.Data data ? data.bunches() : List.of();
    }
}

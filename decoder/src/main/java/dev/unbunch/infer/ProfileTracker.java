package dev.unbunch.infer;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.api.Internal;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.profile.Wrapper;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One connection's profile, sharpened as it goes. The third partial flag, the length field's width and the actor
 * layout show only in certain bunches, which may come long after the first packets.
 */
public final class ProfileTracker {
    private static final List<Gate> HEADER_GATES = List.of(
            Gate.ACK_HISTORY,
            Gate.JITTER_INFO,
            Gate.HISTORY_ANCHOR,
            Gate.CHANNEL_NAMES,
            Gate.CLOSE_REASON,
            Gate.PACKED_CHANNEL_INDEX);

    /** Bounds the work spent on input that is simply damaged. Success earns it back. */
    private static final int MAX_CREDIT = 16;

    private static final int PACKETS_PER_CREDIT = 256;
    private static final int MAX_CLASS_BYTES = 32;

    /** The byte that starts an actor's block of properties is 3 at least, and a fourth local player is rare. */
    private static final int MAX_LOCAL_PLAYERS = 3;

    private ProfileChoice choice;
    private final Map<Gate, Boolean> facts = new EnumMap<>(Gate.class);
    private final ActorLayouts layouts = new ActorLayouts();
    /** Each direction's newest packet number, kept only until both have decoded. */
    private final Map<Direction, Integer> latest = new EnumMap<>(Direction.class);

    private Profile inferred;
    private Profile profile;
    /** Those that were left by bytes that this capture does not hold. */
    private Versions carried = Versions.ANY;

    private Versions expected = Versions.ANY;
    private Versions versions = Versions.ANY;
    private List<Release> shown = Release.ALL;
    private List<Release> releases = List.of();
    private int ballotsLeft = 48;
    private boolean ballotOpen;
    private boolean handshakeSeen;
    private int credit = MAX_CREDIT * PACKETS_PER_CREDIT;
    private int partialPackets;
    private int reliablePackets;
    private int shortestBunch = Integer.MAX_VALUE;
    private int longestBunch;

    public ProfileTracker(Inference inference, ProfileChoice choice) {
        this.choice = choice;
        inferred = inference.profile();
        profile = inferred;
        if (inference.framed()) {
            HEADER_GATES.forEach(gate -> facts.put(gate, inferred.has(gate)));
        }
        update();
    }

    /** One that infers nothing but how many bytes a class adds to its spawn record. */
    public static ProfileTracker fixed(Profile profile) {
        return new ProfileTracker(
                new Inference(profile, new Endpoint(0, 0, 0), false, false), new ProfileChoice.Fixed(profile));
    }

    public Profile profile() {
        return profile;
    }

    /** The versions that the bytes allow, whatever the user chose. */
    public Versions versions() {
        return versions;
    }

    /** The releases that the bytes allow, such as {@code 5.3} or {@code 5.1 to 5.4}. */
    public String engine() {
        return Versions.describe(among(versions));
    }

    /** The releases by whose classes the connection may be read: those that the bytes allow, or that the user chose. */
    public List<Release> releases() {
        return releases;
    }

    private List<Release> allowedReleases() {
        if (choice instanceof ProfileChoice.Engine engine) {
            return List.of(engine.release());
        }
        return among(choice instanceof ProfileChoice.Fixed ? Versions.of(List.of(profile.release())) : versions);
    }

    private List<Release> among(Versions allowed) {
        List<Release> all = allowed.releaseList();
        if (shown.size() == Release.ALL.size()) {
            return all;
        }
        List<Release> left = new ArrayList<>(all);
        left.retainAll(shown);
        return left.isEmpty() ? all : left;
    }

    /** Records that the engine's own classes were numbered as in one of these releases. */
    public void keepReleases(List<Release> fitting) {
        shown = List.copyOf(fitting);
        update();
    }

    /** Reads a packet, in a neighbouring profile if that is what it takes. */
    public Packet read(Datagram datagram, Direction direction) {
        Packet packet = PacketCodec.read(datagram, direction, profile);
        if (latest.size() == 1
                && !latest.containsKey(direction)
                && (packet instanceof Packet.Damaged || packet instanceof Packet.Opaque)) {
            packet = reconsiderWrapper(datagram, direction, packet);
        }
        if (packet instanceof Packet.Data data) {
            if (latest.size() < 2) {
                latest.put(direction, data.header().sequence());
            }
            // Before a partial bunch has settled the flags, the wrong number of them can parse by chance.
            if ((partialPackets == 0 || reliablePackets == 0) && !Trial.isPlausible(data)) {
                return reconsider(datagram, direction, packet);
            }
            credit = Math.min(credit + 1, MAX_CREDIT * PACKETS_PER_CREDIT);
            note(data);
        } else if (packet instanceof Packet.Damaged && packet.header() != null) {
            return reconsider(datagram, direction, packet);
        } else if (packet instanceof Packet.Greeting && !handshakeSeen) {
            handshakeSeen = true;
            update();
        }
        return packet;
    }

    private void note(Packet.Data data) {
        boolean partial = false;
        boolean reliable = false;
        for (int i = 0; i < data.bunches().size(); i++) {
            Bunch bunch = data.bunches().get(i);
            partial |= bunch.isPartial();
            reliable |= bunch.isReliable();
            shortestBunch = Math.min(shortestBunch, bunch.payload().length());
            longestBunch = Math.max(longestBunch, bunch.payload().length());
        }
        reliablePackets += reliable && reliablePackets < 2 ? 1 : 0;
        if (partial && partialPackets < 2 && partialPackets++ == 0) {
            learn(Gate.CUSTOM_EXPORTS, profile.has(Gate.CUSTOM_EXPORTS));
        }
    }

    /** The packet that causes a change is not noted as evidence, so that a damaged one can be overruled by the next. */
    private Packet reconsider(Datagram datagram, Direction direction, Packet original) {
        if (choice instanceof ProfileChoice.Fixed || credit < PACKETS_PER_CREDIT) {
            return original;
        }
        boolean flagsOpen = partialPackets < 2 && choice instanceof ProfileChoice.Infer;
        for (Profile variant : FramingSearch.variants(profile, true)) {
            boolean otherFlags = variant.has(Gate.CUSTOM_EXPORTS) != profile.has(Gate.CUSTOM_EXPORTS);
            if ((flagsOpen || !otherFlags)
                    && (reliablePackets < 2 || variant.channelSequenceBits() == profile.channelSequenceBits())
                    && readsEarlierLengthsAlike(variant)
                    && PacketCodec.read(datagram, direction, variant) instanceof Packet.Data data
                    && Trial.isPlausible(data)) {
                inferred = inferred.toBuilder()
                        .maxPacket(variant.maxPacket())
                        .channelSequenceBits(variant.channelSequenceBits())
                        .build();
                facts.put(Gate.CLOSE_REASON, variant.has(Gate.CLOSE_REASON));
                if (otherFlags) {
                    facts.put(Gate.CUSTOM_EXPORTS, variant.has(Gate.CUSTOM_EXPORTS));
                }
                update();
                return data;
            }
        }
        credit -= PACKETS_PER_CREDIT;
        return original;
    }

    /** A direction that was quiet at first was given the other's wrapper. Its own is where its ack fits the peer. */
    private Packet reconsiderWrapper(Datagram datagram, Direction direction, Packet original) {
        boolean wrapped = !profile.wrapper(direction).equals(Wrapper.NONE)
                || profile.magic().length() >= 8;
        if (!wrapped || choice instanceof ProfileChoice.Fixed || credit < PACKETS_PER_CREDIT) {
            return original;
        }
        int peerSequence = requireNonNull(latest.get(direction.reverse()));
        for (int tail : Envelopes.tails(List.of(datagram), Envelopes.MAX_WRAPPER)) {
            for (int head = 0; head <= Envelopes.MAX_WRAPPER; head++) {
                Wrapper wrapper = new Wrapper(head, tail);
                if (PacketCodec.read(
                                        datagram,
                                        direction,
                                        profile.toBuilder()
                                                .wrapper(direction, wrapper)
                                                .build())
                                instanceof Packet.Data data
                        && Trial.isPlausible(data)
                        && Math.abs(PacketSequence.difference(data.header().ack(), peerSequence)) <= 64) {
                    inferred = inferred.toBuilder().wrapper(direction, wrapper).build();
                    update();
                    return data;
                }
            }
        }
        credit -= PACKETS_PER_CREDIT;
        return original;
    }

    private boolean readsEarlierLengthsAlike(Profile variant) {
        int bound = variant.maxPacket() * 8;
        int known = profile.maxPacket() * 8;
        return shortestBunch > longestBunch
                || (longestBunch < bound
                        && BitWriter.boundedWidth(shortestBunch, bound) == BitWriter.boundedWidth(shortestBunch, known)
                        && BitWriter.boundedWidth(longestBunch, bound) == BitWriter.boundedWidth(longestBunch, known));
    }

    /**
     * Reads a whole bunch of an actor channel, in another layout if that is what it takes.
     *
     * @param controller whether the actor that it opens, if any, is probably a player controller
     * @throws WireException if no reading ends exactly with the bunch
     */
    public ActorBunch readActor(Bunch bunch, Direction direction, boolean controller, GuidCache known) {
        ActorBunch content = tryClassBytes(bunch, direction, profile, controller, known);
        boolean contested =
                content == null ? credit >= PACKETS_PER_CREDIT : ballotOpen && ActorLayouts.isTelling(content);
        if (contested && direction.fromServer() && choice instanceof ProfileChoice.Infer) {
            ballotsLeft--;
            layouts.vote(profile, layout -> tryClassBytes(bunch, direction, layout, controller, known) != null);
            update();
            content = tryClassBytes(bunch, direction, profile, controller, known);
            credit -= content == null ? PACKETS_PER_CREDIT : 0;
        }
        for (int bytes = 2; content == null && controller && bytes <= MAX_CLASS_BYTES; bytes++) {
            content = ActorLayouts.tryRead(bunch, direction, profile, bytes);
        }
        if (content == null) {
            return ActorBunch.read(new BitReader(bunch.payload()), bunch, direction, profile, 0, known);
        }
        int classBytes = content.classBytes().byteLength();
        if (controller
                && (classBytes == ActorBunch.CONTROLLER_BYTES || classBytes == ActorBunch.CONTROLLER_BYTES_WITH_ID)) {
            learn(Gate.CLIENT_HANDSHAKE_ID, classBytes == ActorBunch.CONTROLLER_BYTES_WITH_ID);
        }
        return content;
    }

    private static @Nullable ActorBunch tryClassBytes(
            Bunch bunch, Direction direction, Profile layout, boolean controller, GuidCache known) {
        if (!bunch.opens()) {
            return ActorLayouts.tryRead(bunch, direction, layout, 0);
        }
        int[] lengths = controller
                ? new int[] {ActorBunch.CONTROLLER_BYTES, ActorBunch.CONTROLLER_BYTES_WITH_ID, 0}
                : new int[] {0, ActorBunch.CONTROLLER_BYTES, ActorBunch.CONTROLLER_BYTES_WITH_ID};
        ActorBunch doubtful = null;
        for (int length : lengths) {
            ActorBunch content = ActorLayouts.tryRead(bunch, direction, layout, length);
            if (content != null && isPlausible(content, known)) {
                return content;
            }
            doubtful = doubtful == null ? content : doubtful;
        }
        return doubtful;
    }

    /** The wrong number of bytes can frame by chance. It then gives a large player index, or subobjects that nobody named. */
    private static boolean isPlausible(ActorBunch opening, GuidCache known) {
        for (ContentBlock block : opening.blocks()) {
            if (block.target() == ContentBlock.Target.NAMED_SUBOBJECT
                    && known.get(block.subobject().guid()) == null) {
                return false;
            }
        }
        return opening.classBytes().isEmpty() || opening.classBytes().peek(0, Byte.SIZE) < MAX_LOCAL_PLAYERS;
    }

    /** Records that the bytes showed a gate to be present or absent. */
    public void learn(Gate gate, boolean present) {
        if (!Objects.equals(facts.put(gate, present), present)) {
            update();
        }
    }

    /** Reads on in this profile, and infers no more. */
    public void fix(Profile settled) {
        choice = new ProfileChoice.Fixed(settled);
        update();
    }

    /** The versions that the profile may stand for. It has the likeliest of them, unless the user chose one. */
    @Internal
    public Versions possibleVersions() {
        return choice instanceof ProfileChoice.Infer
                ? versions
                : Versions.between(profile.networkVersion(), profile.networkVersion());
    }

    /** Goes on from what another tracker had found. Its guess among the {@link #possibleVersions} stays a guess. */
    @Internal
    public void resume(Profile guessed, Versions possible) {
        carried = Versions.ANY.narrow(possible);
        for (Gate gate : Gate.values()) {
            if (guessed.has(gate) != gate.isIn(guessed.networkVersion())) {
                facts.put(gate, guessed.has(gate));
            }
        }
        update();
    }

    /** Takes a profile as settled by bytes that this capture does not hold. */
    public void learnAll(Profile settled) {
        for (Gate gate : Gate.values()) {
            facts.put(gate, settled.has(gate));
        }
        update();
    }

    /** The profile and the list of releases stay the same instances unless they change, so that a reader can tell at a glance. */
    private void update() {
        infer();
        Profile chosen = choice.applyTo(inferred);
        profile = chosen.equals(profile) ? profile : chosen;
        List<Release> allowed = allowedReleases();
        releases = allowed.equals(releases) ? releases : List.copyOf(allowed);
    }

    private void infer() {
        expected = carried;
        facts.forEach((gate, present) -> expected = expected.narrow(Versions.with(gate, present)));
        // A data packet shows that the handshake has ids, but not which of those formats it is.
        boolean onlyIdsShown = !handshakeSeen && inferred.handshake().hasIds();
        expected = expected.narrow(onlyIdsShown ? Versions.WITH_IDS : Versions.of(inferred.handshake()));
        if (inferred.has(Gate.INTERNAL_ACK)) {
            // A recording states its version.
            int stated = Math.min(inferred.networkVersion(), Profile.NEWEST_NETWORK_VERSION);
            versions = Versions.between(stated, stated);
            return;
        }
        versions = layouts.narrow(expected);
        if (shown.size() < Release.ALL.size()) {
            versions = versions.narrow(Versions.of(shown));
        }
        ballotOpen = ballotsLeft > 0 && layouts.isOpen(expected);
        Profile.Builder builder = inferred.toBuilder().networkVersion(versions.likeliest());
        facts.forEach(builder::gate);
        inferred = layouts.applyTo(builder.build(), expected);
    }
}

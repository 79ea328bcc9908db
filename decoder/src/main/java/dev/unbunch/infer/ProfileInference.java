package dev.unbunch.infer;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.profile.Profile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides on each new flow of a session. It remembers what it found, since a server's clients all speak alike. */
public final class ProfileInference {
    /** How much longer the caller is willing to collect datagrams. */
    public enum Patience {
        /** Decide only if nothing is in doubt. */
        PATIENT,
        /** Decide if data packets decode, guessing where needed. */
        HURRIED,
        /** Decide on whatever there is. */
        LAST_CHANCE
    }

    private static final int MAX_SERVERS = 4096;
    private static final int MIN_DECODED = 4;
    private static final int FIRST_GAME_PORT = 1024;

    /** Fruitless searches for a modified engine are costly, so they are rationed: this many, then one per refill. */
    private static final int MAX_CREDIT = 64;

    private static final int ATTEMPTS_PER_REFILL = 64;

    private final ProfileChoice choice;
    private final Map<Endpoint, Inference> servers = new HashMap<>();
    private @Nullable Inference latest;
    private int credit = MAX_CREDIT;
    private long attempts;

    public ProfileInference(ProfileChoice choice) {
        this.choice = choice;
    }

    /** Returns null if the datagrams do not show, or not yet, an Unreal connection. */
    public @Nullable Inference infer(List<Datagram> datagrams, Patience patience) {
        if (++attempts % ATTEMPTS_PER_REFILL == 0) {
            credit = Math.min(MAX_CREDIT, credit + 1);
        }
        Sample sample = new Sample(datagrams);
        Inference sibling = servers.getOrDefault(
                sample.ends().get(0), servers.get(sample.ends().get(1)));
        Inference inference = tryFamiliar(sample, sibling, patience);
        inference = inference != null ? inference : search(sample, sibling, patience);
        inference = inference != null || patience != Patience.LAST_CHANCE ? inference : trustUser(sample, sibling);
        if (inference != null && (sibling == null || (inference.framed() && !inference.guessed()))) {
            if (servers.size() == MAX_SERVERS) {
                servers.clear();
            }
            servers.put(inference.server(), inference);
            latest = inference.framed() ? inference : latest;
        }
        return inference;
    }

    /** Whether a datagram is a handshake packet of another version than this profile's. */
    public static boolean isForeignHandshake(Datagram datagram, Profile profile) {
        HandshakeSearch.Found found = HandshakeSearch.find(new Sample(List.of(datagram)));
        return found != null
                && found.convincing()
                && found.profile().handshake().version() != profile.handshake().version();
    }

    /** The quick way: the user's profile, or that of an earlier connection, explains every packet. */
    private @Nullable Inference tryFamiliar(Sample sample, @Nullable Inference sibling, Patience patience) {
        Inference known = sibling != null ? sibling : latest;
        Profile profile =
                choice instanceof ProfileChoice.Fixed fixed ? fixed.profile() : known == null ? null : known.profile();
        if (profile == null || (sibling == null && sample.datagrams().size() == 1)) {
            return null;
        }
        Trial best = null;
        for (Endpoint server : sibling != null && !sibling.guessed() ? List.of(sibling.server()) : sample.ends()) {
            Trial trial = new Trial(sample, profile, server);
            best = trial.beats(best) ? trial : best;
        }
        boolean fits = best != null && best.failed == 0 && (sibling != null || best.opaque == 0) && best.isConvincing();
        return fits ? conclude(sample, requireNonNull(best), sibling != null && !sibling.guessed(), patience) : null;
    }

    /** An excerpt is too short to prove anything, so with a version from the user it is enough that it decodes. */
    private @Nullable Inference trustUser(Sample sample, @Nullable Inference sibling) {
        Profile profile = choice instanceof ProfileChoice.Fixed fixed
                ? fixed.profile()
                : choice instanceof ProfileChoice.Engine engine
                        ? Profile.stock(engine.release().networkVersion())
                        : null;
        // One DNS packet in many thousands frames by chance.
        if (profile == null || sample.ends().stream().anyMatch(end -> end.port() < FIRST_GAME_PORT && end.port() > 0)) {
            return null;
        }
        boolean serverKnown = sibling != null && !sibling.guessed();
        Trial best = null;
        for (Endpoint server : sibling != null && serverKnown ? List.of(sibling.server()) : sample.ends()) {
            Trial trial = new Trial(sample, profile, server);
            best = trial.beats(best) ? trial : best;
        }
        boolean decodes = best != null
                && best.decoded + best.handshakes >= best.failed + best.opaque
                && (best.withBunches > 0 || (best.decoded > 1 && best.failed == 0 && best.countsUp()));
        return decodes ? conclude(sample, requireNonNull(best), serverKnown, Patience.LAST_CHANCE) : null;
    }

    private @Nullable Inference search(Sample sample, @Nullable Inference sibling, Patience patience) {
        HandshakeSearch.Found handshake = HandshakeSearch.find(sample);
        boolean proven = handshake != null && handshake.convincing();
        Trial trial = searchFraming(sample, handshake, sibling);
        if (handshake != null && !proven) {
            // What looked like a handshake may be a run of bits inside a data packet.
            Trial without = searchFraming(sample, null, sibling);
            if (trial == null || trial.handshakes == 0 || (without != null && without.beats(trial))) {
                handshake = null;
                trial = without;
            }
        }
        if (trial != null) {
            boolean serverKnown = handshake != null
                    || (sibling != null
                            && !sibling.guessed()
                            && sibling.server().equals(trial.server));
            return conclude(sample, trial, serverKnown, patience);
        }
        if (handshake != null) {
            Trial prefixOnly = new Trial(
                    sample, handshake.profile().toBuilder().opaque(true).build(), handshake.server());
            boolean enough = patience == Patience.LAST_CHANCE
                    || prefixOnly.opaque
                            >= (sibling != null && sibling.profile().isOpaque() ? MIN_DECODED : 32);
            Profile profile = prefixOnly.opaque > 0
                    ? prefixOnly.profile
                    : prefixOnly.authentications > 0 ? withSteamAuth(sample, handshake) : handshake.profile();
            return enough ? new Inference(profile, handshake.server(), false, false) : null;
        }
        return searchCiphertext(sample, sibling);
    }

    /** The layers of a join that got no further than SteamAuth: those that give its packets as they were sent. */
    private static Profile withSteamAuth(Sample sample, HandshakeSearch.Found handshake) {
        List<Profile> layered = Envelopes.behind(handshake.profile()).stream()
                .filter(one -> !one.layers().isEmpty())
                .toList();
        return layered.stream()
                .filter(one -> sample.datagrams().stream().anyMatch(datagram -> {
                    Direction direction = datagram.direction(handshake.server());
                    return PacketCodec.read(datagram, direction, one) instanceof Packet.Authentication auth
                            && PacketCodec.write(auth, direction, one).equals(datagram.payload());
                }))
                .findFirst()
                .orElse(layered.get(0));
    }

    private @Nullable Trial searchFraming(
            Sample sample, HandshakeSearch.@Nullable Found handshake, @Nullable Inference sibling) {
        if (sample.datagrams().size() == 1) {
            return null;
        }
        FramingSearch search = new FramingSearch(sample, handshake);
        search.searchStock();
        boolean knownOpaque = sibling != null && sibling.profile().isOpaque();
        if (!search.isPerfect()
                && !knownOpaque
                && (credit > 0 || handshake != null)
                && search.searchModified()
                && search.result() == null) {
            credit = Math.max(0, credit - 1);
        }
        return search.result();
    }

    /** Without a handshake, ciphertext passes for Unreal only by a known server's prefix or by its signature. */
    private static @Nullable Inference searchCiphertext(Sample sample, @Nullable Inference sibling) {
        if (sibling != null && sample.datagrams().size() >= 16) {
            Profile profile = sibling.profile();
            int prefix = PacketCodec.leadBits(profile);
            Trial trial = new Trial(sample, profile, sibling.server());
            Bits first = sample.datagrams().get(0).payload();
            if (prefix > 1
                    && trial.failed == 0
                    && trial.opaque > 0
                    && sample.isSteady(prefix)
                    && first.slice(0, profile.magic().length()).equals(profile.magic())) {
                return new Inference(profile, sibling.server(), false, true);
            }
        }
        Profile profile = CiphertextSignature.find(sample);
        if (profile == null) {
            return null;
        }
        Trial trial = new Trial(sample, profile, sample.ends().get(0));
        return new Inference(profile, Roles.guess(sample, trial, Roles.reverse(sample, trial)).server, false, true);
    }

    private static @Nullable Inference conclude(Sample sample, Trial trial, boolean serverKnown, Patience patience) {
        Trial chosen = trial;
        boolean guessed = false;
        if (!serverKnown && trial.roleSigns <= 0) {
            Trial reversed = Roles.reverse(sample, trial);
            guessed = reversed.decoded == trial.decoded && trial.roleSigns == 0;
            chosen = guessed ? Roles.guess(sample, trial, reversed) : reversed.beats(trial) ? reversed : trial;
        }
        // A flow that starts with data may be a known connection at a new address, which a restart handshake will say.
        boolean mayRestart = chosen.restarting
                || (chosen.handshakes == 0
                        && chosen.roleSigns == 0
                        && sample.datagrams().size() < 64);
        // With no handshake to fix the prefix, a few packets can fit a wrong one.
        boolean unanchored = !serverKnown && (chosen.opaque > 0 || !chosen.isStock() || chosen.decoded < 16);
        boolean inDoubt = unanchored
                || guessed
                || mayRestart
                || chosen.failed > 0
                || chosen.decoded + chosen.opaque < MIN_DECODED;
        boolean wait = switch (patience) {
            case PATIENT -> inDoubt;
            case HURRIED -> chosen.restarting;
            case LAST_CHANCE -> false;
        };
        return wait ? null : new Inference(chosen.profile, chosen.server, true, guessed);
    }
}

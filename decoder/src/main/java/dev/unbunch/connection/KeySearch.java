package dev.unbunch.connection;

import dev.unbunch.bits.Bits;
import dev.unbunch.bits.StringSearch;
import dev.unbunch.cipher.Framing;
import dev.unbunch.cipher.Key;
import dev.unbunch.cipher.Keys;
import dev.unbunch.cipher.PacketCipher;
import dev.unbunch.handler.HandlerChain;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decryption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the key and the framing of one flow, and decrypts its datagrams. */
public final class KeySearch {
    /** The longest magic, with the ids and the handshake bit. */
    private static final int MAX_LEAD = 32 + Prefix.ID_BITS + 1;

    private static final int HELLO_WITHIN = 16;

    /** With no Hello to name a token, this many keys are tried. */
    private static final int MAX_GUESSES = 4096;

    private static final int GUESS_SAMPLE = 8;

    /** AES has no tag, so a key is believed only if it opens this many packets. */
    private static final int AES_WITNESSES = 3;

    private static final int BLOCK_BITS = 128;

    private static final int EAGER_ATTEMPTS = 32;
    private static final int LATER_INTERVAL = 256;

    private final Keys keys;
    private final Decryption result;
    private boolean guessed;
    private int attempts;

    public KeySearch(Keys keys) {
        this.keys = keys;
        result = new Decryption(keys);
    }

    /** What it has found so far. It is kept current. */
    public Decryption result() {
        return result;
    }

    /** The datagram in the clear, or else as it is. */
    Datagram open(Datagram datagram, Direction direction, Profile profile) {
        HandlerChain handlers = result.handlers(profile);
        return handlers == null ? datagram : opened(datagram, payload -> handlers.open(payload, direction));
    }

    private static Datagram opened(Datagram datagram, Function<Bits, @Nullable Bits> opener) {
        Bits clear = datagram.isCut() ? null : opener.apply(datagram.payload());
        return clear == null ? datagram : datagram.decryptedAs(clear);
    }

    /** Opens a flow's first datagrams. The profile is still unknown, so the place of the layer is searched for too. */
    public List<Datagram> openSample(List<Datagram> sample) {
        if (keys.isEmpty()) {
            return sample;
        } else if (result.cipher() == null) {
            Key named = findToken(sample);
            boolean mayGuess = named == null && !guessed && sample.size() >= GUESS_SAMPLE;
            if (named != null) {
                result.mean(named);
            }
            searchEverywhere(sample, mayGuess);
        }
        PacketCipher cipher = result.cipher();
        return cipher == null
                ? sample
                : sample.stream()
                        .map(datagram -> opened(datagram, cipher::open))
                        .toList();
    }

    private void searchEverywhere(List<Datagram> sample, boolean mayGuess) {
        for (int lead = 1; lead <= MAX_LEAD; lead++) {
            for (Framing framing : Framing.values()) {
                PacketCipher found = search(sample, framing, lead, mayGuess);
                if (found != null) {
                    result.use(found);
                    return;
                }
            }
        }
    }

    /** Looks for a known token as a string at any bit offset, since Hello cannot be parsed yet. */
    private @Nullable Key findToken(List<Datagram> sample) {
        for (int i = 0;
                i < Math.min(HELLO_WITHIN, sample.size()) && !keys.byToken().isEmpty();
                i++) {
            for (String text : StringSearch.in(sample.get(i).payload())) {
                if (keys.byToken().containsKey(text)) {
                    return keys.of(text);
                }
            }
        }
        return null;
    }

    private @Nullable PacketCipher search(List<Datagram> sample, Framing framing, int lead, boolean mayGuess) {
        List<Bits> fitting = sample.stream()
                .filter(datagram -> !datagram.isCut())
                .map(Datagram::payload)
                .filter(payload -> PacketCipher.fits(framing, lead, payload))
                .toList();
        // ECB is checked by its last block alone, so packets that share that block are one witness.
        Set<Bits> endings = new HashSet<>();
        List<Bits> distinct = fitting.stream()
                .filter(payload -> endings.add(payload.slice(payload.length() - BLOCK_BITS, BLOCK_BITS)))
                .toList();
        int witnesses = framing == Framing.AES ? AES_WITNESSES : 1;
        if (distinct.size() < witnesses) {
            return null;
        }
        // Guessing is slow, so it is done only where most packets look like ciphertext.
        for (Key key : candidates(mayGuess && 4 * fitting.size() >= 3 * sample.size() && hasOneStart(fitting, lead))) {
            PacketCipher candidate = new PacketCipher(framing, key, lead);
            if (distinct.subList(distinct.size() - witnesses, distinct.size()).stream()
                    .allMatch(payload -> candidate.open(payload) != null)) {
                return candidate;
            }
        }
        return null;
    }

    private List<Key> candidates(boolean guess) {
        guessed |= guess;
        return Stream.concat(
                        Stream.ofNullable(result.meantKey()),
                        keys.byToken().values().stream().limit(guess ? MAX_GUESSES : 0))
                .toList();
    }

    private static boolean hasOneStart(List<Bits> payloads, int bits) {
        return payloads.stream()
                .allMatch(payload -> payload.peek(0, bits) == payloads.get(0).peek(0, bits));
    }

    /** Tries the connection's key on a packet that could not be read, since a game may start to encrypt at any time. */
    Datagram retry(Datagram datagram, Direction direction, Connection connection) {
        String token = connection.login().encryptionToken();
        if (token != null) {
            result.mean(keys.of(token));
        }
        if (datagram.decrypted()
                || datagram.isCut()
                || (++attempts > EAGER_ATTEMPTS && attempts % LATER_INTERVAL != 0)) {
            return datagram;
        }
        Profile profile = connection.profile();
        List<Framing> fitting = Stream.of(Framing.values())
                .filter(framing -> HandlerChain.fits(profile, framing, datagram.payload(), direction))
                .toList();
        // A connection that a ring's file resumes has neither a Hello nor a sample to guess from.
        for (Key key : candidates(token == null && result.cipher() == null && !guessed && !fitting.isEmpty())) {
            for (Framing framing : fitting) {
                HandlerChain candidate = HandlerChain.of(profile, framing, key);
                Datagram clear = opened(datagram, payload -> candidate.open(payload, direction));
                if (clear.decrypted()
                        && (framing != Framing.AES
                                || PacketCodec.read(clear, direction, profile) instanceof Packet.Data)) {
                    result.use(candidate.cipher());
                    attempts = 0;
                    return clear;
                }
            }
        }
        return datagram;
    }
}

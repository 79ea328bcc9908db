package dev.unbunch.cipher;

import dev.unbunch.api.Internal;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import java.util.Locale;
import java.util.stream.Stream;

/** How an encryption layer lays out a packet. */
public enum Framing {
    /** A flag bit, then AES-256-ECB with PKCS#7 padding. */
    AES(Layer.FLAG_BIT),

    /** A flag bit, then the IV, the tag and AES-256-GCM. */
    GCM_BIT(Layer.FLAG_BIT),

    /** The same with no flag: the IV's first byte is never zero, and an idle layer sends a zero byte. */
    GCM_BYTE(Layer.FLAG_BYTE);

    private final Layer layer;

    Framing(Layer layer) {
        this.layer = layer;
    }

    /** The one that a profile's outermost layer allows, or else that its engine had. */
    public static Framing usualFor(Profile profile) {
        boolean byteForm = profile.layers().isEmpty()
                ? profile.networkVersion() >= Release.named("5.6").networkVersion()
                : profile.layers().get(0) == Layer.FLAG_BYTE;
        return byteForm
                ? GCM_BYTE
                : profile.networkVersion() < Release.named("4.24").networkVersion() ? AES : GCM_BIT;
    }

    /** The profile with this as its outermost layer. */
    public Profile applyTo(Profile profile) {
        return profile.toBuilder()
                .layers(Stream.concat(
                                Stream.of(layer), profile.layers().stream().skip(1))
                        .toList())
                .build();
    }

    int idleBits() {
        return layer.width();
    }

    int flagBits() {
        return this == GCM_BYTE ? 0 : 1;
    }

    /** Whether it can yield that many bits behind its flag. */
    @Internal
    public boolean allows(int bits) {
        int bytes = bits / Byte.SIZE;
        return bits > 0
                && bits % Byte.SIZE == 0
                && (this == AES ? bytes % PacketCipher.BLOCK == 0 : bytes > PacketCipher.IV + PacketCipher.TAG);
    }

    /** The most that it adds to a packet. */
    public int overheadBits() {
        return Byte.SIZE * (2 + (this == AES ? PacketCipher.BLOCK : PacketCipher.IV + PacketCipher.TAG));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

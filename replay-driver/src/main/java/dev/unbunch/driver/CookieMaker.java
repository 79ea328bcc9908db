package dev.unbunch.driver;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.net.Endpoint;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Random;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Makes and checks handshake cookies, so that the server need remember nothing of an address that it challenged. */
final class CookieMaker {
    private static final String ALGORITHM = "HmacSHA1";
    private static final double ROTATION = 15;
    private static final double ROTATION_VARIANCE = 5;
    private static final double LIFETIME = 40;

    private final Random random;
    private final Mac[] secrets;
    private int active;
    private double nextRotation = ROTATION;

    CookieMaker(Random random) {
        this.random = random;
        secrets = new Mac[] {newSecret(), newSecret()};
    }

    private Mac newSecret() {
        byte[] key = new byte[64];
        random.nextBytes(key);
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has " + ALGORITHM, e);
        }
    }

    /** Replaces the older secret when its time has come. {@code uptime} is in seconds. */
    void rotate(double uptime) {
        if (uptime >= nextRotation) {
            active ^= 1;
            secrets[active] = newSecret();
            nextRotation = uptime + ROTATION + random.nextDouble() * ROTATION_VARIANCE;
        }
    }

    boolean activeSecret() {
        return active == 1;
    }

    Cookie make(boolean secretId, double timestamp, Endpoint client) {
        byte[] input = new BitWriter()
                .float64(timestamp)
                .string(client.toString())
                .toBits()
                .toBytes();
        return new Cookie(Bits.of(secrets[secretId ? 1 : 0].doFinal(input)));
    }

    boolean isValid(Handshake response, Endpoint client, double uptime) {
        Cookie expected = make(response.secretId(), response.timestamp(), client);
        return uptime - response.timestamp() < LIFETIME
                && MessageDigest.isEqual(
                        expected.bits().toBytes(), response.cookie().bits().toBytes());
    }
}

package dev.unbunch.cli;

import dev.unbunch.cipher.Framing;
import dev.unbunch.cipher.Keys;
import dev.unbunch.driver.Encryption;
import dev.unbunch.profile.Profile;
import dev.unbunch.terminal.CommandException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag of the commands that encrypt what they send. */
final class CipherOptions {
    @Option(
            names = "--cipher",
            paramLabel = "NAME",
            description =
                    "With --keys, how to encrypt: ${COMPLETION-CANDIDATES}. The default is the recorded one, or the engine version's.")
    private @Nullable Framing framing;

    @Nullable
    Framing framing(Keys keys) {
        if (framing != null && keys.isEmpty()) {
            throw CommandException.usage("--cipher goes with --keys");
        }
        return framing;
    }

    @Nullable
    Encryption encryption(Keys keys, Profile profile) {
        Framing chosen = framing(keys);
        return keys.isEmpty() ? null : Encryption.of(keys, chosen, profile);
    }
}

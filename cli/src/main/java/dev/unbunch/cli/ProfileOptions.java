package dev.unbunch.cli;

import dev.unbunch.driver.DriverSettings;
import dev.unbunch.files.TextFile;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.ProfileJson;
import dev.unbunch.profile.Release;
import dev.unbunch.terminal.CommandException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that override inference. */
final class ProfileOptions {
    private static final int MAX_PROFILE_BYTES = 1 << 20;

    @Option(
            names = "--engine",
            paramLabel = "VERSION",
            description =
                    "The engine version, such as 5.5. By default it is inferred from the capture; a live client or server uses 5.5.")
    private @Nullable String engine;

    @Option(
            names = "--profile",
            paramLabel = "FILE",
            description =
                    "A JSON file with the engine version and the game's changes to the packet format, as on summary's Profile line.")
    private @Nullable Path profile;

    /** Kept, since the file may be a pipe. */
    private @Nullable Profile fixed;

    boolean isGiven() {
        return engine != null || profile != null;
    }

    /** The profile for a command that speaks the protocol itself. */
    Profile spoken() {
        return settings(stated(), 0).profile();
    }

    /** The profile given, or else 5.5. */
    Profile stated() {
        ProfileChoice choice = choice();
        return choice instanceof ProfileChoice.Engine given
                ? Profile.stock(given.release().networkVersion())
                : choice.applyTo(Profile.engine("5.5"));
    }

    /** Fails for a profile that no driver can speak. */
    static DriverSettings settings(Profile profile, int checksum) {
        try {
            return DriverSettings.stock(profile.with(Gate.INTERNAL_ACK, false), checksum);
        } catch (IllegalArgumentException e) {
            throw CommandException.usage(String.valueOf(e.getMessage()));
        }
    }

    ProfileChoice choice() {
        if (engine != null && profile != null) {
            throw CommandException.usage("give --engine or --profile, not both; a profile names its own engine");
        }
        if (profile != null) {
            try {
                fixed = fixed != null ? fixed : ProfileJson.read(TextFile.readBytes(profile, MAX_PROFILE_BYTES));
                return new ProfileChoice.Fixed(fixed);
            } catch (IOException e) {
                throw CommandException.failure(profile, e);
            }
        }
        if (engine == null) {
            return new ProfileChoice.Infer();
        }
        try {
            return new ProfileChoice.Engine(Release.named(engine));
        } catch (IllegalArgumentException e) {
            throw CommandException.usage(e.getMessage() + ", or give a file with --profile");
        }
    }
}

package dev.unbunch.profile;

import dev.unbunch.api.Internal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine release and the network version that it is known, or believed, to use. */
public record Release(String name, int networkVersion) {
    public static final List<Release> ALL = List.of(
            new Release("4.21", 5),
            new Release("4.22", 10),
            new Release("4.23", 11),
            new Release("4.24", 13),
            new Release("4.25", 14),
            new Release("4.26", 16),
            new Release("4.27", 17),
            new Release("5.0", 23),
            new Release("5.1", 30),
            new Release("5.2", 32),
            new Release("5.3", 32),
            new Release("5.4", 34),
            new Release("5.5", 36),
            new Release("5.6", 42),
            new Release("5.7", 43),
            new Release("5.8", 44));

    /**
     * Finds a release by a name such as {@code 5.5}, {@code 5.5.4} or {@code UE5.5}.
     *
     * @throws IllegalArgumentException if there is none; the message lists the choices
     */
    public static Release named(String text) {
        String name = text.strip().replaceFirst("(?i)^ue[ _-]?", "").replaceFirst("^(\\d+\\.\\d+)\\.\\d+$", "$1");
        for (Release release : ALL) {
            if (release.name.equals(name)) {
                return release;
            }
        }
        throw new IllegalArgumentException(
                "unknown engine version '" + text + "'; use 4.21 to 4.27 or 5.0 to " + newest().name);
    }

    /** Whether it is that release or a later one. */
    @Internal
    public boolean isSince(int major, int minor) {
        int ownMajor = name.charAt(0) - '0';
        return ownMajor != major ? ownMajor > major : Integer.parseInt(name, 2, name.length(), 10) >= minor;
    }

    // Written out because the generated methods are slow to link, and every run compares releases.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Release that && networkVersion == that.networkVersion && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    static Release newest() {
        return ALL.get(ALL.size() - 1);
    }

    /** The first release with that network version, or else the last one before it. */
    public static Release nearest(int networkVersion) {
        Release nearest = ALL.get(0);
        for (Release release : ALL) {
            if (release.networkVersion <= networkVersion && release.networkVersion > nearest.networkVersion) {
                nearest = release;
            }
        }
        return nearest;
    }
}

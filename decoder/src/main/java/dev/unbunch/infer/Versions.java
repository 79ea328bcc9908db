package dev.unbunch.infer;

import static java.util.Objects.requireNonNull;

import dev.unbunch.profile.Gate;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A set of engine network versions: those that the bytes seen so far allow. */
public record Versions(long mask) {
    static final Versions ANY = between(2, Profile.NEWEST_NETWORK_VERSION);

    /** Those whose packets may start with a session id and a client id. */
    static final Versions WITH_IDS = between(28, Profile.NEWEST_NETWORK_VERSION);

    /** 5.5 is the default; after it come the versions of the most used releases. */
    private static final int[] LIKELIEST = {36, 34, 30, 43, 17, 23, 10, 13, 11, 5, 44};

    /** The versions that have each gate. */
    private static final Map<Gate, Versions> HAVING = having();

    private static Map<Gate, Versions> having() {
        Map<Gate, Versions> having = new EnumMap<>(Gate.class);
        for (Gate gate : Gate.values()) {
            long mask = 0;
            for (int version = 2; version <= Profile.NEWEST_NETWORK_VERSION; version++) {
                mask |= gate.isIn(version) ? 1L << version : 0;
            }
            having.put(gate, new Versions(mask));
        }
        return having;
    }

    static Versions between(int oldest, int newest) {
        return new Versions((-1L << oldest) & ~(-2L << newest));
    }

    static Versions with(Gate gate, boolean present) {
        Versions having = requireNonNull(HAVING.get(gate));
        return present ? having : new Versions(ANY.mask & ~having.mask);
    }

    static Versions of(HandshakeFormat format) {
        return switch (format) {
            case NONE -> ANY;
            case V0_NO_RESTART -> between(2, 7);
            case V0_FLOAT -> between(6, 14);
            case V0_DOUBLE -> between(13, 29);
            case V1, V2, V2_FEATURES -> between(24, 30);
            case V3 -> between(28, 31);
            case V3_FEATURES -> WITH_IDS;
            case V4 -> between(31, Profile.NEWEST_NETWORK_VERSION);
        };
    }

    /** Keeps the versions in both sets. Evidence against all of them is ignored: a fork may mix versions. */
    Versions narrow(Versions other) {
        return overlaps(other) ? new Versions(mask & other.mask) : this;
    }

    boolean overlaps(Versions other) {
        return (mask & other.mask) != 0;
    }

    int likeliest() {
        for (int version : LIKELIEST) {
            if (contains(version)) {
                return version;
            }
        }
        return newest();
    }

    private boolean contains(int version) {
        return ((mask >>> version) & 1) != 0;
    }

    public int oldest() {
        return Long.numberOfTrailingZeros(mask);
    }

    public int newest() {
        return 63 - Long.numberOfLeadingZeros(mask);
    }

    /** The releases that have one of these versions, or else the last release before them. */
    List<Release> releaseList() {
        List<Release> releases = new ArrayList<>();
        for (Release release : Release.ALL) {
            if (contains(release.networkVersion())) {
                releases.add(release);
            }
        }
        return releases.isEmpty() ? List.of(Release.nearest(oldest())) : releases;
    }

    /** The versions of these releases, and those of the builds between each and the next. */
    static Versions of(List<Release> releases) {
        long mask = 0;
        for (Release release : releases) {
            int next = Profile.NEWEST_NETWORK_VERSION + 1;
            for (Release later : Release.ALL) {
                next = later.networkVersion() > release.networkVersion()
                        ? Math.min(next, later.networkVersion())
                        : next;
            }
            // Whatever is older than the first release counts as that.
            boolean first = release.networkVersion() == Release.ALL.get(0).networkVersion();
            mask |= between(first ? 2 : release.networkVersion(), next - 1).mask;
        }
        return new Versions(mask);
    }

    static String describe(List<Release> releases) {
        return releases.get(0).name()
                + (releases.size() == 1
                        ? ""
                        : " to " + releases.get(releases.size() - 1).name());
    }

    /** The releases in the set, such as {@code 5.5} or {@code 5.1 to 5.4}. */
    public String releases() {
        return describe(releaseList());
    }
}

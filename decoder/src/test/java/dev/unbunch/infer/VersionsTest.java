package dev.unbunch.infer;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import java.util.List;
import org.junit.jupiter.api.Test;

class VersionsTest {
    @Test
    void theVersionsOfAReleaseReachUpToTheNextRelease() {
        for (int version = 2; version <= Profile.NEWEST_NETWORK_VERSION; version++) {
            Versions one = Versions.between(version, version);
            for (Release release : Release.ALL) {
                assertEquals(
                        Release.nearest(version).networkVersion() == release.networkVersion(),
                        Versions.of(List.of(release)).overlaps(one),
                        version + " in " + release.name());
            }
        }
    }
}

package dev.unbunch.diagnose;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.bunch.Arrival;
import dev.unbunch.net.Direction;
import dev.unbunch.source.SessionIds;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PackageChecksumsTest {
    private static final SessionInfo INFO =
            new SessionInfo(new SessionIds("s", "s-redacted", null), List.of("s.pcap"), 0, null);

    private static PackageChecksums.Export export(String path, long checksum, int connection) {
        return new PackageChecksums.Export(
                path, checksum, connection, null, new Arrival(Direction.SERVER_TO_CLIENT, 100 - connection, 0, 0));
    }

    @Test
    void theLowestConnectionSetsTheChecksumWhicheverIsDecodedFirst() {
        List<PackageChecksums.Export> exports = new ArrayList<>(List.of(
                export("/Game/Gun", 9, 1),
                export("/Game/Gun", 5, 2),
                export("/Game/Gun", 5, 3),
                export("/Game/Gun", 9, 4),
                export("/Game/Map", 7, 2),
                export("/Game/Map", 7, 3)));
        for (int seed = 0; seed < 20; seed++) {
            Collections.shuffle(exports, new Random(seed));
            PackageChecksums checksums = new PackageChecksums();
            List<String> found = new ArrayList<>();
            exports.forEach(checksums::add);
            checksums.reportMismatches(export -> new Reporter(
                    INFO,
                    export.connectionId(),
                    export::player,
                    finding -> found.add(finding.connectionId() + ": " + finding.message())));

            assertEquals(List.of("2: /Game/Gun has the checksum 5 here, and 9 on an earlier connection"), found);
        }
    }
}

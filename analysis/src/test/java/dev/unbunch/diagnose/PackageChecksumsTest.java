package dev.unbunch.diagnose;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.cipher.Keys;
import dev.unbunch.connection.KeySearch;
import dev.unbunch.infer.Inference;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Connection;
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

    private static PackageChecksums.Export describe(PackageChecksums checksums, int id, long checksum) {
        Datagram first = new Datagram(id, 0, Endpoint.ipv4(1, id), Endpoint.ipv4(2, 7777), Bits.EMPTY);
        GuidCache objects = new GuidCache();
        // Each connection has another GUID for the same asset.
        NetObject asset = new NetObject(2L * id + 1, 0, "/Game/Gun", checksum, false);
        objects.restore(asset);
        Connection connection = new Connection(
                id,
                first,
                new Inference(Profile.engine("5.5"), first.destination(), true, false),
                new ProfileChoice.Infer(),
                objects,
                new KeySearch(Keys.NONE).result());
        return checksums.describe(connection, new Arrival(Direction.SERVER_TO_CLIENT, id, 0, 0), asset);
    }

    @Test
    void anExportIsPassedOverOnlyIfALowerConnectionHasTheSame() {
        PackageChecksums checksums = new PackageChecksums();
        assertEquals("/Game/Gun", describe(checksums, 5, 9).path());
        assertNull(describe(checksums, 6, 9));
        assertEquals(7, describe(checksums, 7, 4).connectionId());
        assertEquals(2, describe(checksums, 2, 9).connectionId());
        assertNull(describe(checksums, 3, 9));
    }
}

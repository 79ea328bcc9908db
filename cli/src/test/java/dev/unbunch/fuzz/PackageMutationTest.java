package dev.unbunch.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.unbunch.project.asset.PackageContents;
import dev.unbunch.project.asset.PackageReader;
import dev.unbunch.project.asset.PackageResult;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The reader of uncooked packages, which must answer any bytes with a result and never throw. */
class PackageMutationTest {
    /** Copying bytes within a file makes valid names and indexes turn up in the wrong places. */
    @Test
    void aMutatedPackageIsReadOrSkippedButNeverCrashes() throws IOException {
        Random random = new Random(1);
        for (byte[] seed : seeds()) {
            assertEquals(
                    1,
                    assertInstanceOf(PackageContents.class, run(seed)).classes().size());
            for (int round = 0; round < Integer.getInteger("fuzz.rounds", 1000); round++) {
                byte[] input = seed.clone();
                for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                    int size = 1 + random.nextInt(8);
                    int last = seed.length - size;
                    System.arraycopy(seed, random.nextInt(last), input, random.nextInt(last), size);
                }
                run(input);
            }
        }
    }

    /** What {@code SampleAssets.everything}, in the tests of the analysis module, writes for three releases. */
    static List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (String release : List.of("UE4_15", "UE4_27", "UE5_7")) {
            try (InputStream seed = PackageMutationTest.class.getResourceAsStream(release + ".uasset")) {
                seeds.add(seed.readAllBytes());
            }
        }
        return seeds;
    }

    static PackageResult run(byte[] input) {
        // There is no file to fail, so even an IOException would be a fault.
        return assertDoesNotThrow(() -> PackageReader.read(input, "/Game/Sample"));
    }
}

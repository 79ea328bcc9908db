package dev.unbunch.redact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.samples.Samples;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Inputs;
import dev.unbunch.summary.ConnectionSummary;
import dev.unbunch.summary.Summary;
import dev.unbunch.task.Frontend;
import dev.unbunch.task.InvalidRequestException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedactionTest {
    @TempDir
    Path folder;

    private Redaction.Result redact(Path capture, String... also) {
        return Redaction.write(
                new CaptureFiles(List.of(capture)),
                Samples.INFER,
                new Redaction.Options(List.of(also), false, false),
                folder.resolve("copy.pcapng"),
                Samples.QUIET);
    }

    @Test
    void theCopyHasOtherNamesAndAddressesAndTheSameTotals() {
        Path capture = Samples.write(
                folder.resolve("match.pcap"),
                Samples.client(0).join("Winter").play(5),
                Samples.client(1).join("Summer").play(5));

        Redaction.Result result = redact(capture, "YardGameMode");

        Summary copy = Samples.session(folder.resolve("copy.pcapng")).summary();
        assertEquals(Samples.session(capture).summary().totals(), copy.totals());
        assertEquals(
                List.of("198.18.0.1:50000", "198.18.0.1:50001"),
                copy.connections().stream().map(ConnectionSummary::client).toList());
        assertEquals(
                2,
                copy.connections().stream()
                        .map(ConnectionSummary::player)
                        .distinct()
                        .count());
        assertFalse(
                Pattern.compile("Winter|Summer|example-1|YardGameMode")
                        .matcher(copy.toString())
                        .find(),
                copy.toString());
        assertTrue(
                result.account().risks().get(0).contains("were not read"),
                result.account().toString());
    }

    @Test
    void aCutEndOfOneOfSeveralFilesIsNotHiddenByTheCopy() throws IOException {
        byte[] whole = Files.readAllBytes(
                Samples.write(folder.resolve("b.pcap"), Samples.client(1).standard()));
        Path cut = Files.write(folder.resolve("b.pcap"), Arrays.copyOf(whole, whole.length - 5));
        Path other = Samples.write(folder.resolve("a.pcap"), Samples.client(0).standard());
        List<String> warnings = new ArrayList<>();
        Frontend frontend = Samples.frontend(1, warnings::add);

        Redaction.of(
                Inputs.of(List.of(other, cut), false, frontend),
                Samples.INFER,
                new Redaction.Options(List.of(), false, false),
                folder,
                frontend);

        assertTrue(warnings.get(0).startsWith(cut.toString()), warnings.toString());
    }

    @Test
    void aTextOfOneCharacterIsRefused() {
        assertThrows(InvalidRequestException.class, () -> redact(Samples.fixture("ue5.5.pcap"), "x"));
    }
}

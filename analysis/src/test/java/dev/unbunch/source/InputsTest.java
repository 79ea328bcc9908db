package dev.unbunch.source;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.samples.Samples;
import dev.unbunch.task.DataAccessException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class InputsTest {
    @Test
    void aFailureOfAnOutputThatIsNamedAfterAnInputIsNotSkipped() {
        Inputs inputs =
                Inputs.of(List.of(Samples.fixture("ue5.5.pcap"), Samples.fixture("ue5.1.pcap")), true, Samples.QUIET);

        DataAccessException failure = assertThrows(
                DataAccessException.class,
                () -> inputs.forEachSession(Samples.QUIET, session -> {
                    throw new DataAccessException(
                            session.info().files().get(0) + "-tables", new IOException("the disk is full"));
                }));

        assertTrue(failure.getMessage().endsWith("-tables: the disk is full"), failure.getMessage());
    }
}

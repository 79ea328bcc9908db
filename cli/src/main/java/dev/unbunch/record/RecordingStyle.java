package dev.unbunch.record;

import dev.unbunch.demo.ConnectionRecorder;
import dev.unbunch.demo.RecordedActors;
import dev.unbunch.driver.DemoNetDriver;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Linker;
import dev.unbunch.net.Direction;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.Provenance;
import dev.unbunch.replay.ReplayWriter;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Login;
import java.io.IOException;
import java.util.Objects;

/**
 * How a recording is made.
 *
 * @param clientSide whether the login and the client's bunches are kept
 * @param checkpointInterval in nanoseconds
 * @param wireForm whether payloads stay as they were sent even if the schema could name them all
 */
public record RecordingStyle(boolean clientSide, long checkpointInterval, boolean wireForm) {
    public static final RecordingStyle DEFAULT = new RecordingStyle(true, 30 * DriverSettings.SECOND, false);

    /** For playing at once, which needs no names. */
    static final RecordingStyle TEMPORARY = new RecordingStyle(true, DEFAULT.checkpointInterval, true);

    /** Whether a connection that has been read to its end is recorded in the named form: its schema read every block. */
    public boolean names(Connection connection, Schema schema) {
        Counts counts = connection.counts(Direction.SERVER_TO_CLIENT);
        // The named form knows an object's class by the object's name alone, which in a project is no key.
        return !wireForm
                && !schema.imported()
                && counts.get(Counter.EXACT_BLOCKS) == counts.get(Counter.CONTENT_BLOCKS)
                && counts.get(Counter.DAMAGED_BUNCHES) + counts.get(Counter.UNKNOWN_ACTORS) == 0
                && counts.get(Counter.STOCK_BLOCKS) == 0
                && !schema.classes().isEmpty()
                && schema.classes().values().stream()
                        .map(new Linker(schema, connection.profile())::link)
                        .allMatch(ClassLayout::isRecordable);
    }

    /** Starts the recording of a connection whose profile and login are known. */
    ConnectionRecorder start(RecordingFile file, Connection connection, Schema schema, boolean named)
            throws IOException {
        Login login = connection.login();
        long checksum = Objects.requireNonNullElse(login.clientChecksum(), 0L);
        Provenance provenance =
                new Provenance(Provenance.FORMAT, connection.profile(), !named, Objects.toString(login.gameMode(), ""));
        DemoHeader header = DemoHeader.of(provenance, (int) checksum, Objects.toString(login.map(), ""));
        return new ConnectionRecorder(
                start(file, header, connection.startTime(), schema), connection.startTime(), clientSide);
    }

    public DemoNetDriver start(RecordingFile file, DemoHeader header, long startTime, Schema schema)
            throws IOException {
        ReplayWriter writer =
                new ReplayWriter(file, header.map().substring(header.map().lastIndexOf('/') + 1), startTime, header);
        return new DemoNetDriver(writer, new RecordedActors(writer, schema), checkpointInterval);
    }
}

package dev.unbunch.record;

import dev.unbunch.demo.ConnectionRecorder;
import dev.unbunch.demo.RecordedActors;
import dev.unbunch.driver.DemoNetDriver;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.Provenance;
import dev.unbunch.replay.ReplayWriter;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Login;
import java.io.IOException;
import java.util.Objects;

/**
 * How a recording is made.
 *
 * @param clientSide whether the login and the client's bunches are kept
 * @param checkpointInterval in nanoseconds
 */
public record RecordingStyle(boolean clientSide, long checkpointInterval) {
    public static final RecordingStyle DEFAULT = new RecordingStyle(true, 30 * DriverSettings.SECOND);

    /** Starts the recording of a connection whose profile and login are known. */
    ConnectionRecorder start(RecordingFile file, Connection connection) throws IOException {
        Login login = connection.login();
        String map = Objects.toString(login.map(), "");
        long checksum = Objects.requireNonNullElse(login.clientChecksum(), 0L);
        Provenance provenance = new Provenance(Provenance.FORMAT, connection.profile(), true, Objects.toString(login.gameMode(), ""));
        ReplayWriter writer = new ReplayWriter(file, map.substring(map.lastIndexOf('/') + 1), connection.startTime(), DemoHeader.of(provenance, (int) checksum, map));
        return new ConnectionRecorder(new DemoNetDriver(writer, new RecordedActors(), checkpointInterval), connection.startTime(), clientSide);
    }
}

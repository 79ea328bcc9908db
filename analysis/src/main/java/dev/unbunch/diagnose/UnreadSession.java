package dev.unbunch.diagnose;

import dev.unbunch.obstacle.Sighting;
import dev.unbunch.source.Recording;
import dev.unbunch.source.SessionInfo;
import dev.unbunch.text.Units;
import java.util.List;

/** The findings about a session that holds no packet of any connection. They belong to no connection. */
final class UnreadSession {
    private UnreadSession() {}

    static List<Finding> findings(SessionInfo info, List<Sighting> sightings) {
        Recording recording = info.recording();
        if (recording != null) {
            boolean keyless = recording.encrypted() && !recording.finished();
            return List.of(finding(
                    info,
                    List.of(),
                    keyless
                            ? "no packet could be read: the recording is encrypted, and gets its key only when it is finished"
                            : "the recording holds no packet that can be read",
                    "Let the game finish the recording, and copy the whole file after that."));
        } else if (sightings.isEmpty()) {
            return List.of(finding(info, List.of(), "no Unreal traffic was found", Code.NOTHING_READ.advice()));
        }
        return sightings.stream()
                .map(sighting -> finding(
                        info,
                        List.of(sighting.packet()),
                        "no Unreal traffic could be read; the capture holds " + Units.count(sighting.flows(), "flow")
                                + " of " + ObstacleText.name(sighting.obstacle(), sighting.certain(), null),
                        ObstacleText.advice(sighting.obstacle())))
                .toList();
    }

    private static Finding finding(SessionInfo info, List<Long> packets, String message, String advice) {
        return new Finding(
                info.id(),
                Code.NOTHING_READ,
                Severity.WARNING,
                Finding.NO_CONNECTION,
                null,
                0,
                packets,
                null,
                null,
                message,
                advice);
    }
}

package dev.unbunch.replay;

import dev.unbunch.bits.WireException;
import dev.unbunch.json.JsonFileException;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.ProfileJson;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What unbunch notes in the game strings of a recording that it makes.
 *
 * @param wire the profile of the connection that was recorded
 * @param wireForm whether content blocks are as they were sent, without the names and lengths of the engine's own
 */
public record Provenance(int format, Profile wire, boolean wireForm, String gameMode) {
    public static final int FORMAT = 1;

    private static final String PREFIX = "unbunch.";

    /** The notes that say how to read the recording, and nothing of the session. */
    public List<String> formatNotes() {
        return List.of(
                PREFIX + "format=" + format,
                PREFIX + "payloads=" + (wireForm ? "wire-form" : "named"),
                PREFIX + "profile=" + ProfileJson.write(wire));
    }

    List<String> toStrings() {
        return Stream.concat(formatNotes().stream(), Stream.of(PREFIX + "game_mode=" + gameMode))
                .toList();
    }

    /** Null for a recording that unbunch did not make. */
    static @Nullable Provenance of(List<String> gameStrings) {
        Map<String, String> notes = new HashMap<>();
        for (String text : gameStrings) {
            if (text.startsWith(PREFIX) && text.contains("=")) {
                notes.put(text.substring(PREFIX.length(), text.indexOf('=')), text.substring(text.indexOf('=') + 1));
            }
        }
        if (!notes.containsKey("format")) {
            return null;
        }
        try {
            return new Provenance(
                    Integer.parseInt(notes.get("format")),
                    ProfileJson.read(notes.getOrDefault("profile", "").getBytes(StandardCharsets.UTF_8)),
                    !"named".equals(notes.get("payloads")),
                    notes.getOrDefault("game_mode", ""));
        } catch (NumberFormatException | JsonFileException e) {
            throw new WireException(0, "the notes of unbunch in it cannot be read: " + e.getMessage());
        }
    }
}

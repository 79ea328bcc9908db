package dev.unbunch.play;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.demo.Playback;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.terminal.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayerTest {
    private static final Path SAMPLE = Path.of(System.getProperty("unbunch.root"), "fixtures", "recording-v1.replay");

    private final Map<Double, Player.Key> presses = new TreeMap<>();
    private long now;

    /** Plays on a virtual clock, and returns where playback stopped. */
    private double play(double speed, double until) throws IOException {
        Player.Controls controls = new Player.Controls() {
            @Override
            public long now() {
                return now;
            }

            @Override
            public Player.Key await(long nanos) {
                now += nanos;
                return presses.keySet().stream()
                        .filter(time -> time <= now / 1e9)
                        .findFirst()
                        .map(presses::remove)
                        .orElse(Player.Key.NONE);
            }
        };
        Console console = Console.silent();
        World world = new World();
        try (Playback playback = new Playback(
                () -> new ReplayReader(Files.newInputStream(SAMPLE), "sample"),
                reader -> new ReplayDecoder(reader, Decoding.of(new ProfileChoice.Infer()), world))) {
            new Player(playback, new WorldView(world, null, false, console), new AtomicBoolean(), controls, speed)
                    .run(until, true);
            return playback.position();
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1, 8})
    void itKeepsToItsSpeed(double speed) throws IOException {
        assertEquals(3, play(speed, 3));
        assertEquals(3 / speed, now / 1e9, 0.1);
    }

    @Test
    void aPauseHoldsAndAStepIsOneFrame() throws IOException {
        presses.putAll(Map.of(1.0, Player.Key.PAUSE, 50.0, Player.Key.STEP, 60.0, Player.Key.QUIT));
        assertEquals(1.05, play(1, 100), 0.05);
    }

    @Test
    void seekingBackPlaysItAgain() throws IOException {
        presses.put(2.0, Player.Key.BACK);
        play(1, 3);
        assertEquals(5, now / 1e9, 0.1);
    }
}

package dev.unbunch.play;

import dev.unbunch.demo.Playback;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Plays a recording on a clock, prints its events, and obeys the keys. */
public final class Player {
    /** What the user can ask for while it plays. */
    public enum Key {
        NONE,
        PAUSE,
        STEP,
        BACK,
        FORWARD,
        FASTER,
        SLOWER,
        ACTORS,
        QUIT
    }

    /** The clock and the keyboard. */
    public interface Controls {
        /** Nanoseconds from any origin. */
        long now();

        /** Waits for a key, for that many nanoseconds at most. */
        Key await(long nanos) throws IOException;
    }

    public static final String KEYS = "space pause, . step, arrows seek, +/- speed, a actors, q quit";

    private static final double JUMP = 10;
    private static final long MAX_WAIT = 100_000_000;

    private final Playback playback;
    private final WorldView view;
    private final Console console;
    private final Controls controls;
    private final AtomicBoolean printing;
    private double speed;
    private boolean paused;
    private double origin;
    private long originClock;

    /** {@code printing} is switched off while a seek runs through frames that are not to be shown. */
    public Player(Playback playback, WorldView view, AtomicBoolean printing, Controls controls, double speed) {
        this.playback = playback;
        this.view = view;
        this.console = view.console();
        this.printing = printing;
        this.controls = controls;
        this.speed = speed;
    }

    public void seek(double seconds) throws IOException {
        boolean printed = printing.getAndSet(false);
        playback.rewindTo(seconds);
        playback.playTo(seconds);
        printing.set(printed);
    }

    /** With {@code keys}, a pause holds even at the recording's end, so that one can seek back from there. */
    public void run(double until, boolean keys) throws IOException {
        restartClock();
        long looked = controls.now();
        while (true) {
            double next = playback.nextTime();
            boolean ended = !Double.isFinite(next) || next > until;
            if (ended && !(keys && paused)) {
                playback.playTo(until);
                return;
            }
            long wait = paused ? MAX_WAIT : (long) ((next - origin) / speed * 1e9) - (controls.now() - originClock);
            if (wait <= 0) {
                playback.step();
            }
            if (wait > 0 || controls.now() - looked > MAX_WAIT) {
                console.flush();
                console.status(Units.clock(position())
                        + (paused ? " paused" : Double.isFinite(speed) ? " x" + speed : "")
                        + (keys ? "  " + KEYS : ""));
                Key key = controls.await(Math.max(0, Math.min(wait, MAX_WAIT)));
                looked = controls.now();
                if (key == Key.QUIT) {
                    return;
                } else if (key != Key.NONE) {
                    obey(key, until);
                }
            }
        }
    }

    /** Where the clock stands, which between two frames is later than the last of them. */
    private double position() throws IOException {
        double byClock = origin + (controls.now() - originClock) / 1e9 * speed;
        return paused || !Double.isFinite(speed)
                ? playback.position()
                : Math.max(playback.position(), Math.min(byClock, Math.nextDown(playback.nextTime())));
    }

    private void obey(Key key, double until) throws IOException {
        playback.playTo(position());
        switch (key) {
            case PAUSE -> paused = !paused;
            case STEP -> {
                paused = true;
                if (playback.nextTime() <= until) {
                    playback.step();
                }
            }
            case BACK, FORWARD -> {
                seek(Math.max(0, Math.min(until, playback.position() + (key == Key.BACK ? -JUMP : JUMP))));
                console.heading("At " + Units.clock(playback.position()));
            }
            case FASTER -> speed = Math.min(speed * 2, Math.max(speed, 1024));
            case SLOWER -> speed = Math.max(Math.min(speed, 2048) / 2, 1.0 / 64);
            case ACTORS -> view.print(playback.position());
            default -> {}
        }
        restartClock();
    }

    private void restartClock() {
        origin = playback.position();
        originClock = controls.now();
    }
}

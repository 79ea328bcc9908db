package dev.unbunch.play;

import dev.unbunch.live.WallClock;
import dev.unbunch.terminal.Console;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.NonBlockingReader;
import org.jspecify.annotations.Nullable;

/** The wall clock, and the keys of the terminal if there is one. */
public final class Keyboard implements Player.Controls, Closeable {
    private static final int ESCAPE = 27;
    private static final int SEQUENCE_MILLIS = 20;

    private final BooleanSupplier stop;
    private final @Nullable Terminal terminal;
    private final @Nullable Attributes before;

    public Keyboard(Console console, boolean wanted, BooleanSupplier stop) throws IOException {
        this.stop = stop;
        terminal = wanted ? console.terminal() : null;
        before = terminal == null ? null : terminal.enterRawMode();
    }

    public boolean hasKeys() {
        return terminal != null;
    }

    @Override
    public long now() {
        return WallClock.now();
    }

    @Override
    public Player.Key await(long nanos) throws IOException {
        if (stop.getAsBoolean()) {
            return Player.Key.QUIT;
        } else if (terminal == null) {
            WallClock.pauseUntil(now() + nanos);
            return Player.Key.NONE;
        }
        int key = terminal.reader().read(Math.max(1, nanos / 1_000_000));
        if (key == ESCAPE && terminal.reader().read(SEQUENCE_MILLIS) > 0) {
            int arrow = terminal.reader().read(SEQUENCE_MILLIS);
            return arrow == 'D' ? Player.Key.BACK : arrow == 'C' ? Player.Key.FORWARD : Player.Key.NONE;
        }
        return switch (key) {
            case ' ' -> Player.Key.PAUSE;
            case '.' -> Player.Key.STEP;
            case '+', '=' -> Player.Key.FASTER;
            case '-' -> Player.Key.SLOWER;
            case 'a' -> Player.Key.ACTORS;
            case 'q', NonBlockingReader.EOF -> Player.Key.QUIT;
            default -> Player.Key.NONE;
        };
    }

    @Override
    public void close() {
        if (terminal != null) {
            terminal.setAttributes(before);
        }
    }
}

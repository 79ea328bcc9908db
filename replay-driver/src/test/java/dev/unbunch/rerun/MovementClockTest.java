package dev.unbunch.rerun;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class MovementClockTest {
    private final MovementClock clock = new MovementClock();

    private MovementClock.Reading read(Double... times) {
        return clock.read(List.of(times));
    }

    @Test
    void anOldMoveFromBeforeARestartStaysBeforeTheNewOne() {
        read(239.0);
        MovementClock.Reading call = read(0.5, 239.5);
        assertEquals(120.25, call.retime(0.5, 0, 300, 2));
        assertEquals(119.75, call.retime(239.5, 0, 300, 2));
    }

    @Test
    void theNewClockRestartsAndIsNeverZero() {
        MovementClock.Reading call = read(120.0, 121.0);
        assertEquals(240, call.retime(120, 0, 200, 0.5));
        assertEquals(2, call.retime(121, 0, 200, 0.5));
    }

    @Test
    void aRoundFollowsTheLastEvenIfTheClientsClockRanFast() {
        MovementClock.Reading first = read(1.0);
        read(12.0);
        assertEquals(12.001, first.retime(1, 1, 10, 1), 1e-9);
    }

    @Test
    void aLongPauseBetweenRoundsIsNotTakenForARestart() {
        MovementClock.Reading first = read(1.0);
        read(12.0);
        assertEquals(13, first.retime(1, 1, 150, 1));
    }
}

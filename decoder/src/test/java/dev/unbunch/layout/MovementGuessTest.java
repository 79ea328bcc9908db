package dev.unbunch.layout;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Movement;
import org.junit.jupiter.api.Test;

class MovementGuessTest {
    private static final Profile OLD = Profile.engine("4.21");
    private static final Vector PLACE = new Vector(20_000, -30_000, 500);

    private static Movement read(MovementGuess guess, Movement sent, Movement.Precision precision, int extraBits) {
        BitWriter out = new BitWriter();
        sent.write(out, precision, OLD);
        Bits bits = out.uint(0, extraBits).toBits();
        return guess.read(
                tried -> {
                    BitReader in = new BitReader(bits);
                    Movement movement = Movement.read(in, tried, OLD);
                    if (in.hasRemaining()) {
                        throw in.error("bits are left");
                    }
                    return movement;
                },
                movement -> movement,
                PLACE,
                true);
    }

    @Test
    void aFinerVelocityIsFoundWhenItChangesTheFraming() {
        Movement.Precision vehicle = new Movement.Precision(100, 100, Rotator.SHORT);
        Movement driving = Movement.of(PLACE, new Rotator(0, 90, 0), new Vector(120.25, 0, 0));
        MovementGuess guess = MovementGuess.ofSizedValues(1);
        assertEquals(driving, read(guess, driving, vehicle, 0));
        assertEquals(vehicle, guess.settled());
    }

    @Test
    void aRotatorThatWasOnlyAssumedGivesWay() {
        Movement.Precision precision = new Movement.Precision(1, 1, Rotator.SHORT);
        MovementGuess guess = MovementGuess.ofSizedValues(1);
        for (int update = 0; update < 100; update++) {
            read(guess, Movement.of(PLACE, Rotator.ZERO, Vector.ZERO), precision, 0);
        }
        Movement turned = Movement.of(PLACE, new Rotator(0, 45, 0), Vector.ZERO);
        assertEquals(turned, read(guess, turned, precision, 0));
    }

    @Test
    void aValueThatFitsNoPrecisionLeavesTheGuessAsItWas() {
        Movement still = Movement.of(PLACE, Rotator.ZERO, Vector.ZERO);
        MovementGuess guess = MovementGuess.ofSizedValues(1);
        read(guess, still, Movement.Precision.CHARACTER, 0);
        assertThrows(WireException.class, () -> read(guess, still, Movement.Precision.CHARACTER, 40));
        assertEquals(Movement.Precision.CHARACTER, guess.settled());
    }
}

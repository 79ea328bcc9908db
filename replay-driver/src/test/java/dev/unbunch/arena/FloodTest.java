package dev.unbunch.arena;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.Bits;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FloodTest {
    private static final Profile PROFILE = Profile.engine("5.5");

    @Test
    void playersPlayOnThroughAFloodThatLeavesNothingBehind() {
        SimulatedMatch match = new SimulatedMatch(PROFILE, Scenario.ARENA, NetEmulation.NONE, 1);
        PracticePlayer player = match.add("Amber");
        match.network.runUntil(player::isPlaying);
        Bits initial = match.network.tapped.get(0).payload();
        Random random = new Random(1);
        for (int tick = 0; tick < 60; tick++) {
            for (int i = 0; i < 1000; i++) {
                byte[] noise = new byte[1 + random.nextInt(1100)];
                random.nextBytes(noise);
                match.server
                        .driver()
                        .receive(Endpoint.ipv4(random.nextInt(), 1 + i), i % 2 == 0 ? initial : Bits.of(noise));
            }
            if (tick == 10) {
                match.add("Cobalt");
            }
            match.network.run(1);
        }
        assertTrue(match.players.stream().allMatch(PracticePlayer::isPlaying));
        assertEquals(2, match.server.driver().connections().size());
    }
}

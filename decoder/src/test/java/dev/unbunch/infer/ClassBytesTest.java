package dev.unbunch.infer;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ClassBytesTest {
    /** After a loss, a connection's first actor need not be its controller. */
    @Test
    void anActorTakenForAControllerIsNotMisreadByChance() {
        Profile profile = Profile.engine("5.5");
        Random random = new Random(1);
        ProfileTracker tracker = ProfileTracker.fixed(profile);
        for (int round = 0; round < 20_000; round++) {
            byte[] state = new byte[4 + random.nextInt(24)];
            random.nextBytes(state);
            ActorBunch sent = new ActorBunch(
                    List.of(),
                    new Spawn(848, 5, 0, Spawn.Transform.at(Vector.ZERO)),
                    Bits.EMPTY,
                    List.of(ContentBlock.ofActor(true, Bits.of(state).slice(0, state.length * 8 - random.nextInt(8)))));
            Bunch bunch = Bunch.of(
                    3,
                    ChannelType.ACTOR,
                    Bunch.OPEN | Bunch.RELIABLE,
                    sent.toBits(Direction.SERVER_TO_CLIENT, profile));
            ActorBunch read = tracker.readActor(bunch, Direction.SERVER_TO_CLIENT, true, new GuidCache());
            assertEquals(sent, read);
        }
    }
}

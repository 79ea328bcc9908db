package dev.unbunch.stock;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.codec.TagForm;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.Linker;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.SchemaReader;
import dev.unbunch.schema.TagNames;
import dev.unbunch.session.ReplicatedObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TagGuessTest {
    private static final Profile PROFILE = Profile.engine("5.5");
    private static final String SCHEMA =
            "{\"classes\": {\"Door\": {\"properties\": [{\"name\": \"Key\", \"type\": \"FGameplayTag\"}]}}}";

    private static TagGuess afterSeeing(int listed, int... indexes) throws IOException {
        BlockCodec door = new Linker(SchemaReader.read(SCHEMA.getBytes(StandardCharsets.UTF_8)), PROFILE).codec("Door");
        TagGuess guess = new TagGuess();
        guess.use(new TagNames(listed, Map.of(17, "Key.Brass")));
        for (int index : indexes) {
            ContentBlock block = ContentBlock.ofActor(
                    true,
                    new BitWriter()
                            .bit(false)
                            .packed(1)
                            .bit(true)
                            .uint(index, 9)
                            .packed(0)
                            .toBits());
            SeenBlock seen = new SeenBlock(
                    new Arrival(Direction.SERVER_TO_CLIENT, 1, 0, 1),
                    new ReplicatedObject(null, 0, "Door", null, null),
                    block,
                    true,
                    false);
            guess.learn(seen, door.with(guess.form()).scan(block));
        }
        return guess;
    }

    @Test
    void aListIsUsedUnlessTheWidthOrAnIndexContradictsIt() throws IOException {
        int[] sent = {273, 398, 314, 277, 401};
        assertEquals(
                new TagForm.Indexes(9, Map.of(17, "Key.Brass"), 420),
                afterSeeing(420, sent).form());
        assertFalse(afterSeeing(420, sent).refutesList());
        for (int listed : List.of(300, 20)) {
            assertEquals(new TagForm.Indexes(9), afterSeeing(listed, sent).form());
            assertTrue(afterSeeing(listed, sent).refutesList());
        }
    }
}

package dev.unbunch.recorded;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.bits.BitReader;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Direction;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.replay.FrameStream;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The names and values of real recordings. */
@EnabledIfEnvironmentVariable(named = "UNBUNCH_CORPUS", matches = ".+")
class RecordedCorpusTest {
    private static ReplayReader open(String name) throws IOException {
        Path file = Path.of(System.getenv("UNBUNCH_CORPUS"), "replays", name + ".replay");
        return new ReplayReader(new ByteArrayInputStream(Files.readAllBytes(file)), name);
    }

    private static Connection decode(String name, SessionListener listener) throws IOException {
        ReplayDecoder decoder = new ReplayDecoder(open(name), Decoding.of(new ProfileChoice.Infer()), listener);
        decoder.decodeWhile(() -> true);
        return decoder.connection();
    }

    private static Connection forEachUpdate(String name, Consumer<ObjectUpdate> action) throws IOException {
        return decode(name, new SessionListener() {
            @Override
            public boolean wantsUpdates() {
                return true;
            }

            @Override
            public void updated(Connection connection, ObjectUpdate update) {
                action.accept(update);
            }
        });
    }

    private static long count(Connection connection, Counter counter) {
        return connection.counts(Direction.SERVER_TO_CLIENT).get(counter);
    }

    @ParameterizedTest
    @CsvSource({
        "shootergame-ue4.23, 0.998, 0.99",
        "fortnite-6.01, 0.99, 0.68",
        "fortnite-6.21, 0.99, 0.85",
        "fortnite-9.41, 0.96, 0.79",
        "fortnite-11.21-a, 0.96, 0.76",
        "fortnite-11.30-creative, 0.95, 0.92",
        "fortnite-12.00, 0.95, 0.69"
    })
    void mostOfARecordingIsRead(String name, double typedShare, double readShare) throws IOException {
        List<MemberValue> all = new ArrayList<>();
        List<String> unmoved = new ArrayList<>();
        Connection connection = forEachUpdate(name, update -> {
            all.addAll(update.reading().properties());
            update.reading().properties().stream()
                    .filter(member -> "FRepMovement".equals(member.type()) && member.point() == null)
                    .forEach(member -> unmoved.add(update.object().className()));
        });
        assertTrue(all.stream().filter(member -> member.name() != null).count() > 0.995 * all.size());
        assertTrue(all.stream().filter(member -> member.value() != null).count() > typedShare * all.size());
        assertTrue(count(connection, Counter.READ_BITS) > readShare * count(connection, Counter.PAYLOAD_BITS));
        assertEquals(List.of(), unmoved.stream().filter(Objects::nonNull).toList());
        assertEquals(List.of(), connection.classNotes().fallbacks());
        assertEquals(
                count(connection, Counter.READ_BITS), count(decode(name, new SessionListener() {}), Counter.READ_BITS));
    }

    /** Spawned objects, whose class is sent, are searched for as if it were not. */
    @ParameterizedTest
    @ValueSource(strings = {"shootergame-ue4.23", "fortnite-6.21", "fortnite-11.30-creative", "fortnite-12.00"})
    void theSearchForAClassNeverGivesAWrongName(String name) throws IOException {
        FieldExports exports = new FieldExports();
        ReplayReader reader = open(name);
        FrameStream frames = new FrameStream(reader, exports);
        while (frames.hasNext()) {
            frames.takeFrame();
        }
        NamedValues blind = new NamedValues(exports, reader.demoHeader().profile(reader.fileHeader()), new GuidCache());
        int[] sentAndNamed = {0, 0};
        forEachUpdate(name, update -> {
            ReplicatedObject object = update.object();
            if (object.className() == null
                    || !update.hasProperties()
                    || update.payload().isEmpty()) {
                return;
            }
            boolean isActor = object.subobject() == 0;
            List<NamedForm.Entry> sent = NamedForm.readProperties(new BitReader(update.payload()));
            long guid = isActor ? object.actor().spawn().actor() : object.subobject();
            PossibleClasses classes =
                    blind.classes().search(guid, isActor, null, sent, false).classes();
            for (int i = 0; i < sent.size(); i++) {
                PossibleClasses.Export found = classes.find(sent.get(i).handle(), blind.recovery);
                sentAndNamed[0]++;
                if (found != null) {
                    assertEquals(
                            update.reading().properties().get(i).name(),
                            found.field().name(),
                            object.className());
                    sentAndNamed[1]++;
                }
            }
        });
        assertTrue(sentAndNamed[1] > 0.9 * sentAndNamed[0], Arrays.toString(sentAndNamed));
    }

    @Test
    void objectsHaveAncestorsAndTagsHaveNames() throws IOException {
        Set<String> seen = new HashSet<>();
        forEachUpdate("fortnite-12.00", update -> {
            seen.add(update.object().label() + " is " + update.object().ancestor());
            update.reading().properties().stream()
                    .filter(member -> "FGameplayTag".equals(member.type()))
                    .forEach(member -> seen.add(Exports.text(member.value())));
        });
        for (String expected : List.of(
                "PlayerPawn_Athena_C is Character",
                "FortPlayerStateAthena is PlayerState",
                "Athena_GameState_C is GameState",
                "BP_ReplayPC_Athena_C is PlayerController",
                "QuestInteractable is SceneComponent",
                "AbilitySystemComponent is AbilitySystemComponent",
                "Athena.Faction.Alter")) {
            assertTrue(seen.contains(expected), expected);
        }
    }
}

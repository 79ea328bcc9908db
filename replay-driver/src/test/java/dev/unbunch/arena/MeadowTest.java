package dev.unbunch.arena;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.Vector;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The movement scenarios, as a decoder with no schema sees them. */
class MeadowTest {
    private final Map<Float, Vector> predicted = new HashMap<>();
    private final List<MoveCalls.Answer> answers = new ArrayList<>();
    private final Map<String, String> ancestors = new HashMap<>();

    private void observe(String engine, Scenario scenario, int loss) {
        SessionDecoder decoder = new SessionDecoder(new ProfileChoice.Infer(), new SessionListener() {
            @Override
            public boolean wantsUpdates() {
                return true;
            }

            @Override
            public void updated(Connection connection, ObjectUpdate update) {
                ancestors.put(update.object().className(), update.object().ancestor());
                for (MemberValue call : update.reading().calls()) {
                    Struct arguments = (Struct) call.value();
                    MoveCalls.moves(call.name(), arguments)
                            .forEach(move -> predicted.putIfAbsent(move.time(), move.location()));
                    Stream.ofNullable(MoveCalls.answer(call.name(), arguments)).forEach(answers::add);
                }
            }
        });
        decoder.allowBatches();
        new SimulatedMatch(Profile.engine(engine), scenario, new NetEmulation(0, 0, loss, 0, false), 1)
                .play(1, 6 * ArenaGame.TICK_RATE)
                .forEach(decoder::accept);
        decoder.finish();
    }

    private List<MoveCalls.Answer> corrections() {
        return answers.stream().filter(answer -> answer.correction() != null).toList();
    }

    @Test
    void aHealthyMatchHasOnlyAcksAndItsAncestorsAreInferred() {
        observe("5.5", Scenario.STOCK_MOVEMENT, 0);
        assertEquals(List.of(), corrections());
        assertEquals(0.25, (double) answers.size() / predicted.size(), 0.05);
        assertEquals(
                Map.of(
                        "MeadowCharacter", "Character",
                        "MeadowPlayerController", "PlayerController",
                        "MeadowPlayerState", "PlayerState",
                        "MeadowGameState", "GameStateBase"),
                ancestors);
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.25", "5.5", "5.7"})
    void theBogCorrectsByItsKnownError(String engine) {
        observe(engine, Scenario.RUBBER_BANDING, 0);
        assertTrue(corrections().size() >= 10, corrections().toString());
        for (MoveCalls.Answer answer : corrections()) {
            Vector client = predicted.get(answer.time());
            assertEquals(MeadowGame.BOG_ERROR, client.distanceTo(answer.correction()), 0.1);
            assertTrue(client.distanceTo(MeadowGame.BOG) < MeadowGame.BOG_RADIUS);
        }
    }

    @Test
    void lostMovesCauseCorrections() {
        observe("5.5", Scenario.STOCK_MOVEMENT, 20);
        assertTrue(corrections().size() >= 3, corrections().toString());
    }

    @Test
    void theSilentServerAnswersOnlyAtFirst() {
        observe("5.5", Scenario.UNANSWERED_MOVES, 0);
        assertEquals(2, answers.get(answers.size() - 1).time(), 0.3);
    }

    @Test
    void theServerRefusesWhatAStockServerDoes() {
        MoveChecks checks = new MoveChecks();
        assertFalse(checks.accept(move(239), 0));
        checks.acknowledgePossession(true);
        assertTrue(checks.accept(move(239.9f), 0));
        assertTrue(checks.accept(move(0.1f), 0));
        assertFalse(checks.accept(move(239.95f), 0));
        assertFalse(checks.accept(move(2), DriverSettings.SECOND));
        assertEquals(List.of(1L, 1L, 1L), List.of(checks.unpossessed(), checks.stale(), checks.early()));
    }

    private static Move move(float time) {
        return new Move(time, Vector.ZERO, Vector.ZERO);
    }
}

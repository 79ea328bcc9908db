package dev.unbunch.recorded;

import static dev.unbunch.recorded.Exports.field;
import static dev.unbunch.recorded.Exports.member;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeRecoveryTest {
    private static final int STRUCT = ExportChecksum.property(0, "Stats", "FOfTheGame", 0);

    private final Exports recording = new Exports();
    private final TypeRecovery recovery = new TypeRecovery(recording.exports, Profile.engine("5.5"));

    @ParameterizedTest
    @CsvSource({
        "Health, float, 0, 0",
        "Ammo, int32, 15, 0",
        "Owner, TObjectPtr<AActor>, 0, 0",
        "Role, TEnumAsByte<ENetRole>, 0, 3",
        "Stance, uint8, 0, 8",
        "Target, AShooterHero*, 0, 0",
        "Bag, UBag*, 7, 0",
        "Turret, TWeakObjectPtr<ATurret>, 0, 0",
        "CurrentWeapon, AShooterWeapon*, 0, 0",
        "Mood, EMood::Type, 0, 0",
        "Mood, TEnumAsByte<EMood>, 0, 5"
    })
    void aTypeIsOfTheEngineOrOfTheGameOrNamedAfterItsField(String name, String type, int index, int width) {
        int checksum = ExportChecksum.property(0, name, type, index);
        FieldExports.Field field =
                new FieldExports.Field(20, name, width == 0 ? checksum : ExportChecksum.withWidth(checksum, width), "");

        assertEquals(
                new TypeRecovery.Recovered(type, 0, width),
                recovery.of(recording.add("/Script/Game.ShooterHero", field), field));
    }

    @Test
    void twoMembersShowTheirSeedUnlessTheirNamesHaveOneLength() {
        FieldExports.Field left = member(STRUCT, 20, "Left", "float");
        FieldExports.Field most = member(STRUCT, 21, "Most", "float");
        assertNull(recovery.of(recording.add("/Script/Game.Tank", left, most), left));

        FieldExports.Group more = recording.add("/Script/Game.Truck", left, most, member(STRUCT, 30, "Level", "int8"));
        assertEquals(new TypeRecovery.Recovered("float", STRUCT, 0), recovery.of(more, left));
        assertEquals(new TypeRecovery.Recovered("float", STRUCT, 0), recovery.of(more, most));
    }

    @ParameterizedTest
    @CsvSource({"UQuestLog*, QuestLog", "AZooKeeper*, ZooGate"})
    void aFieldIsTriedAgainOnceAClassIsNamed(String type, String laterClass) {
        FieldExports.Field field = field(20, "LastKeeper", type);
        FieldExports.Group hero = recording.add("/Script/Game.Hero", field);
        assertNull(recording.values.types.ofValue(hero, field, 8));

        recording.add("/Script/Game." + laterClass);
        assertEquals(type, recording.values.types.ofValue(hero, field, 8).name());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 48, 49, 200})
    void aFieldsSeedsHoldTheTrueOneWhateverTheLengthOfItsName(int length) {
        String name = "N".repeat(length);
        int[] seeds = StockTypes.of(Exports.PROFILE.release())
                .seeds(ExportChecksum.property(STRUCT, name, "TSubclassOf<AActor> ", 0), name);

        assertTrue(IntStream.of(seeds).anyMatch(seed -> seed == STRUCT));
    }
}

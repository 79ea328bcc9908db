package dev.unbunch.recorded;

import static dev.unbunch.recorded.Exports.NOWHERE;
import static dev.unbunch.recorded.Exports.REMOTE_ROLE;
import static dev.unbunch.recorded.Exports.field;
import static dev.unbunch.recorded.Exports.member;
import static dev.unbunch.recorded.Exports.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.NativeSerializers;
import dev.unbunch.codec.TagForm;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.value.FastArrayUpdate;
import java.util.List;
import org.junit.jupiter.api.Test;

class NamedValuesTest {
    private final Exports recording = new Exports();

    private static BitWriter oneItem() {
        return new BitWriter().bit(true).int32(1).int32(0).int32(0).int32(1).int32(9);
    }

    @Test
    void aNativeSerializerIsReadOnlyIfItEndsWithItsSize() {
        FieldExports.Group map = recording.add("/Script/Game.Map", field(15, "Pin", "FVector2D"));
        assertEquals(
                "{x=1.0, y=2.0}",
                text(recording
                        .read(map, 15, new BitWriter().float32(1).float32(2))
                        .value()));
        NamedValues.Typed longer =
                recording.read(map, 15, new BitWriter().float32(1).float32(2).bit(false));
        assertEquals(new NamedValues.Typed("Pin", "FVector2D", null, false), longer);
    }

    @Test
    void tagsAreNamedByTheirExportsWhateverTheWidthOfTheCount() {
        FieldExports.Group pawn = recording.add(
                "/Script/Game.Hero", field(20, "Team", "FGameplayTag"), field(21, "States", "FGameplayTagContainer"));
        recording.add(RecordedTags.GROUP, new FieldExports.Field(200, "State.Dead", 0, ""));
        assertEquals(
                "State.Dead",
                text(recording.read(pawn, 20, new BitWriter().packed(200)).value()));
        assertEquals(
                "None",
                text(recording.read(pawn, 20, new BitWriter().packed(301)).value()));
        assertNull(recording.read(pawn, 20, new BitWriter().packed(199)).value());
        for (int width : List.of(7, 6)) {
            BitWriter container = new BitWriter().bit(false).uint(1, width).packed(200);
            assertEquals(
                    "[State.Dead]", text(recording.read(pawn, 21, container).value()));
        }
    }

    @Test
    void exportedTagsAreWrittenAsTheyAreRead() {
        FieldExports.Group tags = recording.add(RecordedTags.GROUP, new FieldExports.Field(200, "State.Dead", 0, ""));
        Encoding encoding = Encoding.of(Exports.PROFILE).with(new TagForm.Exported(tags, 7));
        Codec codec = NativeSerializers.find("FGameplayTagContainer");
        Bits bits =
                new BitWriter().bit(false).uint(2, 7).packed(200).packed(301).toBits();
        BitWriter again = new BitWriter();
        codec.write(again, NamedForm.readValue(bits, codec, encoding), encoding);
        assertEquals(bits, again.toBits());
    }

    @Test
    void withNoExportedTagsATagIsItsName() {
        FieldExports.Group pawn = recording.add("/Script/Game.Hero", field(20, "Team", "FGameplayTag"));
        assertEquals(
                "Team.Red",
                text(recording
                        .read(
                                pawn,
                                20,
                                new BitWriter().bit(false).string("Team.Red").int32(0))
                        .value()));
    }

    @Test
    void aLoneMemberOfAStockParameterHasItsType() {
        int spec = ExportChecksum.property(0, "Spec", "FGameplayEffectSpecForRPC", 0);
        recording.add("/Script/Game.Hero:Cue", member(spec, 11, "AbilityLevel", "float"));
        Bits call = new BitWriter()
                .bit(false)
                .packed(12)
                .packed(32)
                .float32(3)
                .packed(0)
                .toBits();
        assertEquals("{AbilityLevel=3.0}", text(recording.values.parameters("Cue", call, NOWHERE)));
    }

    @Test
    void lettersAreAGuidOnlyIfAllFourAreThere() {
        int id = ExportChecksum.property(0, "ItemId", "FGuid", 0);
        int pair = ExportChecksum.property(0, "Range", "FRange", 0);
        FieldExports.Group item = recording.add(
                "/Script/Game.Item",
                member(id, 20, "A", "int32"),
                member(id, 21, "B", "int32"),
                member(id, 22, "C", "int32"),
                member(id, 23, "D", "int32"),
                member(pair, 24, "A", "float"),
                member(pair, 25, "B", "float"));
        assertEquals(
                "7", text(recording.read(item, 22, new BitWriter().int32(7)).value()));
        assertNull(recording.read(item, 24, new BitWriter().float32(7)).type());
    }

    @Test
    void aFastArraysMembersAreNamedByItsClassOrByItsItemsStruct() {
        PossibleClasses owner =
                PossibleClasses.only(recording.add("/Script/Game.Bag", REMOTE_ROLE, field(17, "Count", "int32")));
        recording.add("/Script/Game.Quest", field(0, "Progress", "float"));
        Bits perMember = oneItem().packed(18).packed(32).int32(5).packed(0).toBits();
        Bits whole =
                oneItem().bit(false).packed(1).packed(32).float32(2).packed(0).toBits();
        assertEquals(
                "{Count=5}",
                item(recording.values.customDelta(owner, field(1, "Items", "FItems"), perMember, NOWHERE)));
        assertEquals(
                "{Progress=2.0}",
                item(recording.values.customDelta(owner, field(2, "Quests", "FQuests"), whole, NOWHERE)));
    }

    @Test
    void aFastArrayThatFramesOnlyWithHandlesThatWereNeverExportedIsNotRead() {
        PossibleClasses owner = PossibleClasses.only(recording.add("/Script/Game.Bag", field(17, "Count", "int32")));
        Bits strange = oneItem()
                .packed(18)
                .packed(32)
                .int32(5)
                .packed(9000)
                .packed(1)
                .bit(true)
                .packed(0)
                .toBits();
        assertNull(recording
                .values
                .customDelta(owner, field(1, "Items", "FItems"), strange, NOWHERE)
                .value());
    }

    private static String item(NamedValues.Typed array) {
        return text(((FastArrayUpdate) array.value()).changed().get(9));
    }

    @Test
    void anUnreadMemberIsUnreadWithItsHandleAndSize() {
        recording.add("/Script/Game.Hero:Shout", field(0, "Volume", "float"), field(1, "Style", "FOfTheGame"));
        Bits call = new BitWriter()
                .bit(false)
                .packed(1)
                .packed(32)
                .float32(3)
                .packed(2)
                .packed(5)
                .uint(1, 5)
                .packed(0)
                .toBits();
        assertEquals(8 + 8 + 5, NamedForm.unreadBits(recording.values.parameters("Shout", call, NOWHERE)));
    }

    @Test
    void countingAloneAgreesWithReadingAtEverySize() {
        PossibleClasses owner = PossibleClasses.only(recording.add(
                "/Script/Game.Hero",
                Exports.REMOTE_ROLE,
                field(5, "Health", "float"),
                field(6, "bDead", "uint8"),
                field(7, "Score", "int64"),
                field(8, "Pin", "FVector2D"),
                field(9, "Style", "FOfTheGame")));
        for (int handle = 4; handle <= 10; handle++) {
            for (int size = 0; size <= Long.SIZE; size++) {
                NamedForm.Entry entry = Exports.zeros(handle, size);
                assertEquals(
                        recording.values.property(owner, entry, NOWHERE).value() == null ? -1 : 0,
                        recording.values.unreadBits(owner, entry, NOWHERE),
                        entry.toString());
            }
        }
    }
}

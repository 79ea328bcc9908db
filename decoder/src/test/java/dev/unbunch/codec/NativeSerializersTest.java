package dev.unbunch.codec;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bits.WireFault;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Linker;
import dev.unbunch.layout.TypeResolver;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.PlainValues;
import dev.unbunch.value.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected bits are put together here from the format's description, and not by the serializers. */
class NativeSerializersTest {
    private static final GuidCache OBJECTS = new GuidCache();

    static {
        OBJECTS.restore(new NetObject(7, 0, "RootMotionSource_ConstantForce", NetObject.NO_CHECKSUM, false));
        OBJECTS.restore(new NetObject(9, 0, "GameplayAbilityTargetData_ActorArray", NetObject.NO_CHECKSUM, false));
        OBJECTS.restore(new NetObject(11, 0, "RootMotionSource_Grapple", NetObject.NO_CHECKSUM, false));
    }

    private static Encoding encoding(String engine) {
        return Encoding.of(Profile.engine(engine), Release.named(engine))
                .with(OBJECTS)
                .with(new TagForm.Indexes(9));
    }

    private static BitWriter bits(String binary) {
        return new BitWriter().bits(Bits.ofBinary(binary));
    }

    /** Reads the bits exactly, checks that they are written back as they were, and returns the value as text. */
    private static String read(Codec codec, Encoding encoding, Bits bits) {
        BitReader in = new BitReader(bits);
        Value value = codec.read(in, "value", encoding);
        assertEquals(0, in.remaining());
        BitWriter out = new BitWriter();
        codec.write(out, value, encoding);
        assertEquals(bits, out.toBits());
        return new PlainValues(guid -> "#" + guid).of(value).toString();
    }

    private static String read(String type, String engine, BitWriter bits) {
        return read(NativeSerializers.find(type), encoding(engine), bits.toBits());
    }

    private static WireFault fault(String type, Encoding encoding, BitWriter bits) {
        return assertThrows(
                        WireException.class,
                        () -> NativeSerializers.find(type).read(new BitReader(bits.toBits()), "value", encoding))
                .fault();
    }

    private static BitWriter sized(BitWriter inside) {
        return new BitWriter().packed(inside.length()).bits(inside.toBits());
    }

    /** (1, 2, 3) once it is scaled, in the form of 5.0 and later. */
    private static BitWriter vector(BitWriter out, int scale) {
        int width = Integer.SIZE + 1 - Integer.numberOfLeadingZeros(3 * scale);
        return out.uint(width, 6)
                .bit(true)
                .uint(scale, width)
                .uint(2L * scale, width)
                .uint(3L * scale, width);
    }

    /** No rotation and no flags. */
    private static BitWriter move(BitWriter out, float time) {
        return vector(vector(out.float32(time), 10), 100).uint(0, 4);
    }

    @Test
    void everyStockTypeCanBeReadInTheNewestRelease() {
        Profile profile = Profile.engine("5.7");
        TypeResolver types = new TypeResolver(profile, profile.release());
        assertEquals(
                // The first is gone by then, and the form of the second is private to the debugger.
                List.of("ECameraAnimPlaySpace", "FGameplayDebuggerNetPack"),
                StockClasses.typeNames().stream()
                        .filter(name -> TypeNames.builtIn(name) == null
                                && Codecs.of(types.resolve(new ValueType.Stock(name)), profile) == null)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ServerMovePacked|201|e30400009082a0005000000000d09413d7d8ff1101800ce00000|{PackedBits={new={time=12.5, acceleration={x=2048.0, y=0.0, z=0.0}, location={x=100.25, y=-200.5, z=92.15}, rotation={pitch=0.0, yaw=90.0, roll=0.0}, flags=1, base=#0, bone=None, mode=3}, no_combine=false}}",
                "ServerMoveOld|98|010090824201a0000000000600|{OldTimeStamp=12.5, OldAccel={x=2048.0, y=0.0, z=0.0}, OldMoveFlags=1}"
            })
    void theExamplesOfTheManualAreRead(String rpc, int length, String hex, String expected) {
        ClassLayout character = new Linker(Schema.EMPTY, Profile.engine("5.5")).link("Character");
        Codec codec = character.fields().get(character.fieldIndex(rpc)).codec();
        Bits bits = Bits.ofHex(hex).slice(0, length);
        BitReader in = new BitReader(bits);
        Value value = codec.read(in, rpc, encoding("5.5"));
        assertEquals(
                List.of(expected, 0),
                List.of(new PlainValues(guid -> "#" + guid).of(value).toString(), in.remaining()));
        BitWriter out = new BitWriter();
        codec.write(out, value, encoding("5.5"));
        assertEquals(value, codec.read(new BitReader(out.toBits()), rpc, encoding("5.5")));
    }

    @ParameterizedTest
    @CsvSource({"5.0,false", "5.1,false", "5.1,true", "5.5,true"})
    void anOldMoveHasABaseOnlyInNewerReleases(String engine, boolean based) {
        BitWriter moves = move(move(new BitWriter(), 2).uint(0, 3).bit(false).bit(true), 1)
                .uint(0, based ? 3 : 0)
                .bit(false);
        String text = read("FCharacterServerMovePackedBits", engine, sized(moves));
        assertTrue(
                text.contains("old={time=1.0")
                        && text.endsWith((based ? "mode=1" : "flags=0") + "}, no_combine=false}"),
                text);
    }

    @Test
    void aGamesOwnFieldsAfterAMoveStayAsBitsAndThoseBeforeItHideIt() {
        String appended = read(
                "FCharacterServerMovePackedBits",
                "5.5",
                sized(move(new BitWriter(), 2).uint(0, 3).uint(0xAB00, 16)));
        assertTrue(appended.startsWith("{new={time=2.0") && appended.endsWith("rest=0x00ab}"), appended);
        String prefixed = read(
                "FCharacterServerMovePackedBits",
                "5.5",
                sized(move(new BitWriter().uint(0, 16), 2).uint(0, 6)));
        assertTrue(prefixed.startsWith("{rest=0x"), prefixed);
    }

    @Test
    void aMoveIsAnsweredAsGoodOrWithACorrection() {
        assertEquals(
                "{good=true, time=4.5}",
                read("FCharacterMoveResponsePackedBits", "5.5", sized(bits("1").float32(4.5f))));
        BitWriter correction = bits("0")
                .float32(4.5f)
                .uint(0, 4)
                .float64(1)
                .float64(2)
                .float64(3)
                .float64(0)
                .float64(0)
                .float64(-9);
        assertEquals(
                "{good=false, time=4.5, has_base=false, location={x=1.0, y=2.0, z=3.0}, velocity={x=0.0, y=0.0, z=-9.0}, gravity={x=0.0, y=0.0, z=-1.0}, base=#0, bone=None, mode=3, relative_location=false, relative_velocity=false}",
                read(
                        "FCharacterMoveResponsePackedBits",
                        "5.5",
                        sized(correction.bits(Bits.ofBinary("0001")).uint(3, 8).uint(0, 2))));
    }

    @Test
    void aTagHasThreeForms() {
        assertEquals("277", read("FGameplayTag", "5.5", bits("1").uint(277, 9)));
        assertEquals(
                "A.B", read("FGameplayTag", "5.5", bits("000").string("A.B").int32(0)));
        assertEquals(
                "{token=5, server=true}",
                read("FGameplayTag", "5.5", bits("01").packed(5).bit(true)));
        assertEquals(
                "[3, 4]",
                read(
                        "FGameplayTagContainer",
                        "4.27",
                        bits("0").uint(2, 6).uint(3, 9).uint(4, 9)));
        assertEquals(
                "A",
                read(
                        GameplayTags.TAG,
                        encoding("4.27").with(TagForm.NAMES),
                        bits("0").string("A").int32(0).toBits()));
        assertEquals(
                WireFault.TAG_WIDTH,
                fault(
                        "FGameplayTag",
                        encoding("5.5").with(TagForm.UNKNOWN),
                        bits("1").uint(277, 9)));
    }

    @Test
    void aPredictionKeyLostItsBaseIn54() {
        assertEquals(
                "{server=false, key=7, base=6}",
                read("FPredictionKey", "5.3", bits("110").uint(7, 16).uint(6, 16)));
        assertEquals(
                "{server=true, key=7}", read("FPredictionKey", "5.4", bits("11").uint(7, 16)));
    }

    @Test
    void aCueHoldsAContextThatHoldsAHit() {
        // Flag 2, and two empty containers; a valid context of type 0 with flags 0 and 5.
        BitWriter cue = new BitWriter()
                .uint(1 << 2, 12)
                .uint(3, 2)
                .bit(true)
                .uint(0, 8)
                .uint(0b100001, 7)
                .packed(4);
        vector(cue.uint(0b11111101, 8).float32(0.5f), 1)
                .uint(32_768, 16)
                .uint(32_768, 16)
                .uint(65_535, 16);
        vector(vector(cue, 1), 1)
                .packed(0)
                .packed(6)
                .int32(-1)
                .packed(0)
                .packed(8)
                .bit(true)
                .packed(0);
        String at = "{x=1.0, y=2.0, z=3.0}";
        assertEquals(
                "{source_tags=[], target_tags=[], context={type=0, instigator=#4, hit={blocking=true, started_inside=false, time=0.5, location="
                        + at + ", normal={x=0.0, y=0.0, z=1.0}, trace_start=" + at + ", trace_end=" + at
                        + ", material=#0, actor=#6, instance=-1, manager=#0, component=#8, bone=None}}}",
                read("FGameplayCueParameters", "5.5", cue));
    }

    @Test
    void targetDataNamesItsTypeByReferenceAndLaterByIndex() {
        Bits actors = new BitWriter().uint(1, 8).packed(4).uint(1, 6).packed(6).toBits();
        assertEquals(
                "{targets=[{type=#9, source={kind=1, actor=#4}, actors=[#6]}]}",
                read(
                        "FGameplayAbilityTargetDataHandle",
                        "4.22",
                        new BitWriter().uint(1, 8).packed(9).bits(actors)));
        assertEquals(
                "{id=5, targets=[{type=2, source={kind=1, actor=#4}, actors=[#6]}]}",
                read(
                        "FGameplayAbilityTargetDataHandle",
                        "5.5",
                        new BitWriter().uint(5, 8).uint(1, 8).uint(2, 8).bits(actors)));
    }

    @Test
    void rootMotionIsReadByTheNameOfItsSourceAndAGamesOwnIsNot() {
        Function<Integer, BitWriter> group =
                type -> vector(new BitWriter().int32(0).int32(1).int32(0), 10)
                        .int32(0)
                        .uint(0, 8)
                        .uint(1, 8)
                        .packed(type)
                        .uint(5, 16)
                        .uint(1, 16)
                        .uint(0, 8)
                        .bit(true)
                        .packed(0)
                        .float32(0)
                        .float32(2)
                        .uint(0, 8)
                        .int32(0)
                        .float64(100)
                        .float64(0)
                        .float64(0)
                        .packed(0)
                        .uint(0, 8);
        String text = read("FRootMotionSourceGroup", "5.5", group.apply(7));
        assertTrue(
                text.endsWith(
                        "duration=2.0, status=0, local_space=false, force={x=100.0, y=0.0, z=0.0}, strength_curve=#0}], pending_sources=[]}"),
                text);
        assertEquals(WireFault.UNDESCRIBED, fault("FRootMotionSourceGroup", encoding("5.5"), group.apply(11)));
    }

    @Test
    void aMontageChangedItsPositionAndItsLastFields() {
        assertEquals(
                "{position=1.5, stopped=false, force_play=true, skip_correction=false, skip_rate=false, animation=#3, rate=1.0, blend=0.25, next_section=0, key={server=false}}",
                read(
                        "FGameplayAbilityRepAnimMontage",
                        "4.25",
                        bits("1")
                                .packed(150)
                                .uint(0b0010, 4)
                                .packed(3)
                                .float32(1)
                                .float32(0.25f)
                                .uint(0, 8)
                                .uint(0, 2)));
        assertEquals(
                "{section=2, stopped=true, skip_correction=false, skip_rate=false, animation=#3, rate=1.0, blend=0.25, next_section=0, instance=9, key={server=false}}",
                read(
                        "FGameplayAbilityRepAnimMontage",
                        "5.5",
                        bits("10")
                                .uint(2, 7)
                                .uint(1, 3)
                                .packed(3)
                                .float32(1)
                                .float32(0.25f)
                                .uint(0, 8)
                                .uint(9, 8)
                                .uint(0, 2)));
    }

    @Test
    void aTextIsReadWithItsArgumentsAndNotBeyondTheDepthLimit() {
        BitWriter formatted = new BitWriter()
                .int32(0)
                .uint(1, 8)
                .int32(0)
                .uint(0, 8)
                .string("ui")
                .string("k")
                .string("{n} left")
                .int32(1)
                .string("n")
                .uint(0, 8)
                .uint(3, 64);
        assertEquals(
                "{flags=0, kind=1, pattern={flags=0, kind=0, namespace=ui, key=k, text={n} left}, arguments=[{name=n, type=0, value=3}]}",
                read("FText", "5.5", formatted));
        assertEquals(
                "{flags=2, kind=-1, text=Bye}",
                read(
                        "FText",
                        "5.5",
                        new BitWriter().int32(2).uint(255, 8).int32(1).string("Bye")));
        assertEquals(
                "{flags=1, kind=4, number={type=0, value=7}, culture=}",
                read(
                        "FText",
                        "4.25",
                        new BitWriter()
                                .int32(1)
                                .uint(4, 8)
                                .uint(0, 8)
                                .uint(7, 64)
                                .int32(0)
                                .string("")));
        BitWriter nested = new BitWriter();
        IntStream.range(0, 5000).forEach(i -> nested.int32(0).uint(2, 8));
        assertEquals(WireFault.UNDESCRIBED, fault("FText", encoding("5.5"), nested));
    }

    @Test
    void theCoreTypesAreRead() {
        assertEquals(
                "{x=0.0, y=0.0, z=0.6, w=0.8}",
                read("FQuat", "5.5", new BitWriter().float64(0).float64(0).float64(0.6)));
        assertEquals(
                "{x=1.0, y=2.0}",
                read("FVector2D", "4.27", new BitWriter().float32(1).float32(2)));
        assertEquals(
                "{path=[Health], owner=#5}",
                read(
                        "FFieldPath",
                        "5.5",
                        new BitWriter()
                                .int32(1)
                                .bit(false)
                                .string("Health")
                                .int32(0)
                                .packed(5)));
        assertEquals(
                "{visible=true, try_to_show=false, package=/Game/L, transaction={by_client=true, number=2}}",
                read(
                        "FUpdateLevelVisibilityLevelInfo",
                        "5.5",
                        bits("1100").string("/Game/L").int32(0).bit(true).packed(2)));
    }
}

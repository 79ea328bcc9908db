package dev.unbunch.layout;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.NativeSerializers;
import dev.unbunch.codec.Slot;
import dev.unbunch.codec.TagForm;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.SchemaReader;
import dev.unbunch.schema.SchemaWriter;
import dev.unbunch.value.PlainValues;
import dev.unbunch.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only format 2 of the schema file can say, on its sample. */
class Format2Test {
    private static final Path FIXTURES = Path.of(System.getProperty("unbunch.root"), "fixtures");
    private static final String CASTLE_DOOR = "/Game/Castle/B_Door.B_Door_C";
    private static final Profile PROFILE = Profile.engine("5.5");

    private final GuidCache objects = new GuidCache();
    private Schema schema;

    @BeforeEach
    void read() throws IOException {
        schema = SchemaReader.read(Files.readAllBytes(FIXTURES.resolve("schema-v2.json")));
    }

    private ClassLayout link(String engine, String className) {
        return new Linker(schema, Profile.engine(engine)).link(className);
    }

    private long name(long guid, long outer, String name) {
        objects.restore(new NetObject(guid, outer, name, NetObject.NO_CHECKSUM, false));
        return guid;
    }

    private long level(String packageName, String world) {
        return name(7, name(5, name(3, 0, packageName), world), "PersistentLevel");
    }

    private ObjectClass subobject(Spawn actor, long guid, String name) {
        name(guid, actor.actor(), name);
        ContentBlock block =
                new ContentBlock(ContentBlock.Target.NAMED_SUBOBJECT, true, ObjectRef.of(guid), 0, 0, 0, Bits.EMPTY);
        return ObjectClass.of(block, actor, 0, objects, schema);
    }

    @Test
    void theSampleIsWrittenAsItStands() throws IOException {
        assertEquals(Files.readString(FIXTURES.resolve("schema-v2.json")), SchemaWriter.write(schema));
    }

    @Test
    void bitFieldsOfOneByteGoByNameUpTo424() {
        assertEquals(17, link("4.24", "Door").handle("bLocked"));
        assertEquals(16, link("4.25", "Door").handle("bLocked"));
    }

    @Test
    void aFastArraysOtherMembersMoveLaterHandles() {
        assertEquals(22, link("5.5", "Door").handle("Opener"));
        assertEquals(20, link("4.22", "Door").handle("Opener"));
    }

    @Test
    void anOldBlueprintFloatIsADoubleFromVersion5() {
        assertEquals("float", link("4.27", CASTLE_DOOR).handles().get(22).typeName());
        assertEquals("double", link("5.0", CASTLE_DOOR).handles().get(22).typeName());
    }

    @Test
    void whatFollowsAnUndefinedTypeOrAnUnknownParentIsUncertain() {
        Function<ClassLayout, List<String>> uncertain = layout -> layout.handles().stream()
                .filter(slot -> slot.member().uncertain())
                .map(Slot::name)
                .toList();
        assertEquals(List.of("Height"), uncertain.apply(link("5.5", CASTLE_DOOR)));
        assertEquals(List.of("Code"), uncertain.apply(link("5.5", "Padlock")));
    }

    @Test
    void aSparseEnumAndADescribedSerializerAreRead() {
        Bits block = new BitWriter()
                .bit(false)
                .packed(18)
                .uint(4, 4)
                .packed(19)
                .uint(90, 7)
                .bit(true)
                .packed(0)
                .toBits();
        BlockContent content = new Linker(schema, PROFILE).codec("Door").read(ContentBlock.ofActor(true, block));
        assertEquals(
                "{State=Ajar, Hinge={Angle=90, bRusty=true}}",
                new PlainValues(Long::toString).of(content.properties()).toString());
    }

    @Test
    void aListedTagHasItsNameAndIsWrittenAsItsIndex() {
        Encoding encoding = Encoding.of(PROFILE)
                .with(new TagForm.Indexes(
                        schema.tags().bits(),
                        schema.tags().names(),
                        schema.tags().count()));
        Codec tag = NativeSerializers.find("FGameplayTag");
        for (int index : List.of(17, 19)) {
            Bits sent = new BitWriter().bit(true).uint(index, 9).toBits();
            Value value = tag.read(new BitReader(sent), "tag", encoding);
            assertEquals(
                    index == 17 ? "Key.Brass" : "19",
                    new PlainValues(Long::toString).of(value).toString());
            BitWriter out = new BitWriter();
            tag.write(out, value, encoding);
            assertEquals(sent, out.toBits());
        }
    }

    @Test
    void twoClassesOfOneNameAreToldByTheirPackages() {
        long archetype = name(5, name(3, 0, "/Game/Castle/B_Door"), "Default__B_Door_C");
        assertEquals(new ObjectClass("B_Door_C", null, CASTLE_DOOR), ObjectClass.of(2, archetype, objects, schema));
    }

    @ParameterizedTest
    @CsvSource({
        "/Game/Maps/Yard,Yard,B_Door_C",
        "/Game/Maps/UEDPIE_0_Yard,Yard,B_Door_C",
        "/Game/Maps/Yard/_Generated_/Cell0,Yard,B_Door_C",
        "/Game/Maps/Moat,Moat,"
    })
    void aPlacedActorHasItsClassInItsOwnMapAlone(String packageName, String world, String className) {
        long door = name(9, level(packageName, world), "FrontDoor");
        assertEquals(className, ObjectClass.of(door, 0, objects, schema).className());
    }

    @Test
    void aSubobjectsClassDependsOnItsOwner() {
        long level = level("/Game/Maps/Yard", "Yard");
        Spawn front = Spawn.existing(name(9, level, "FrontDoor"));
        Spawn shed = Spawn.existing(name(11, level, "ShedDoor"));
        assertEquals("Padlock", subobject(front, 13, "Lock").className());
        assertEquals("Lock", subobject(shed, 15, "Lock").className());
        assertEquals("Padlock", subobject(shed, 17, "Spare").className());
        assertNull(subobject(front, 19, "Padlock").className(), "a name is no guide");
    }
}

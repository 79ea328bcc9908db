package dev.unbunch.layout;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.json.JsonFileException;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.SchemaReader;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkerTest {
    private static Schema read(String text) throws JsonFileException {
        return SchemaReader.read(text.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }

    private static ClassLayout link(Schema schema, String engine, String className) {
        return new Linker(schema, Profile.engine(engine)).link(className);
    }

    @ParameterizedTest
    @CsvSource({
        "EDoor,4.22,1",
        "EDoor,4.24,2",
        "TEnumAsByte<EDoor>,4.26,1",
        "TEnumAsByte<EDoor>,4.27,2",
        "EWithMax,5.5,2"
    })
    void anEnumIsAsWideAsItsReleaseMakesIt(String type, String engine, int bits) throws JsonFileException {
        Schema schema = read(
                "{'enums': {'EDoor': {'values': ['Shut', 'Open']}, 'EWithMax': {'values': ['A', 'B', 'C', 'EWithMax_MAX']}},"
                        + "'classes': {'Door': {'properties': [{'name': 'State', 'type': '" + type + "'}]}}}");
        Bits block =
                new BitWriter().bit(false).packed(1).uint(1, bits).packed(0).toBits();
        BlockContent content =
                new Linker(schema, Profile.engine(engine)).codec("Door").read(ContentBlock.ofActor(true, block));
        assertEquals(1, ((Value.Enumerated) content.properties().get(0)).number());
    }

    @Test
    void aFastArrayTakesAHandleOnlyFrom423() throws JsonFileException {
        Schema schema = read("""
                {'structs': {'FItem': [{'name': 'Count', 'type': 'int32'}]}, 'classes': {'Bag': {'properties': [
                  {'name': 'Items', 'type': 'TFastArray<FItem>'}, {'name': 'Weight', 'type': 'float', 'handle': 1}]}}}""");
        assertEquals(1, link(schema, "4.22", "Bag").handle("Weight"));
        assertNull(link(schema, "4.22", "Bag").conflict());
        assertEquals(
                "the schema gives Weight handle 1, but in 4.23 the properties before it take the handles up to 1",
                assertThrows(
                                WireException.class,
                                () -> new Linker(schema, Profile.engine("4.23"))
                                        .codec("Bag")
                                        .scan(ContentBlock.ofActor(true, Bits.ofHex("0000"))))
                        .reason());
    }

    @Test
    void aStockParentIsThatOfTheSessionsRelease() throws JsonFileException {
        Schema schema =
                read("{'classes': {'Door': {'parent': 'Actor', 'properties': [{'name': 'bOpen', 'type': 'bool'}]}}}");
        assertEquals(
                List.of(6, 12, 16),
                List.of(
                        link(schema, "4.22", "Door").handle("ReplicatedMovement"),
                        link(schema, "5.5", "Door").handle("ReplicatedMovement"),
                        link(schema, "5.5", "Door").handle("bOpen")));
    }

    @Test
    void aLaterSchemaReplacesAClassForItsSubclassesToo() throws JsonFileException {
        Schema game =
                read("{'classes': {'Door': {'parent': 'Actor', 'properties': [{'name': 'bOpen', 'type': 'bool'}]}}}");
        Schema edited = read("{'classes': {'Actor': {'properties': [{'name': 'bOnly', 'type': 'bool'}]}}}");
        assertEquals(2, link(game.then(edited), "5.5", "Door").handle("bOpen"));
    }

    @Test
    void aClassThatBecomesItsOwnAncestorIsRefused() throws JsonFileException {
        assertEquals(
                "Actor is its own ancestor",
                link(read("{'classes': {'Actor': {'parent': 'Pawn'}}}"), "5.5", "Actor")
                        .conflict());
    }

    @ParameterizedTest
    @CsvSource({"4.24,0,2", "4.25,1,2"})
    void upTo424PropertiesAndRpcsShareOneListByName(String engine, int first, int last) throws JsonFileException {
        ClassLayout layout = link(read("""
                {'classes': {'Bell': {'properties': [{'name': 'Pitch', 'type': 'float'}], 'rpcs': [{'name': 'Toll'}, {'name': 'chime'}]}}}"""), engine, "Bell");
        assertEquals(List.of(first, last), List.of(layout.fieldIndex("chime"), layout.fieldIndex("Toll")));
    }

    @Test
    void theReleasedMethodsOfATypeStillTakePlainObjects() {
        ValueType hits = new ValueType.ArrayType(new ValueType.Struct(
                "FHit",
                List.of(
                        new Member("Target", ValueType.OBJECT),
                        new Member("Damage", ValueType.FLOAT),
                        new Member("Note", ValueType.STRING))));
        Profile profile = Profile.engine("5.5");
        BitWriter out = new BitWriter();
        hits.write(out, List.of(List.of(14L, 2.5, "x")), profile);
        assertEquals(
                new BitWriter().uint(1, 16).packed(14).float32(2.5f).string("x").toBits(), out.toBits());
        assertEquals(List.of(List.of(14L, 2.5, "x")), hits.read(new BitReader(out.toBits()), "hits", profile));
        assertEquals(
                List.of(0L, 0.0, false),
                Stream.of(ValueType.INT32, ValueType.FLOAT, ValueType.BOOL)
                        .map(ValueType::zero)
                        .toList());
    }
}

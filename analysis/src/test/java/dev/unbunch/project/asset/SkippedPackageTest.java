package dev.unbunch.project.asset;

import static dev.unbunch.project.asset.PackageWriter.CORE;
import static dev.unbunch.project.asset.PackageWriter.ENGINE;
import static dev.unbunch.project.asset.PackageWriter.plain;
import static dev.unbunch.project.asset.SampleAssets.PACKAGE;
import static dev.unbunch.project.asset.SampleAssets.everything;
import static dev.unbunch.project.asset.SampleAssets.read;
import static dev.unbunch.project.asset.SampleAssets.withVariables;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.project.asset.PackageFile.Export;
import dev.unbunch.project.asset.SkippedPackage.Cooked;
import dev.unbunch.project.asset.SkippedPackage.Damaged;
import dev.unbunch.project.asset.SkippedPackage.OverLimit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SkippedPackageTest {
    // Offsets in the summary of a 5.5 package.
    private static final int LEGACY_VERSION = 4;
    private static final int UE4_VERSION = 12;
    private static final int UE5_VERSION = 16;
    private static final int NAME_COUNT = 125;

    private final PackageWriter writer = new PackageWriter(SavedBy.UE5_5, PACKAGE);

    @Test
    void tellsAnLfsPointerFromAnyOtherFile() throws IOException {
        assertEquals(new SkippedPackage.LfsPointer(), readText("version https://git-lfs.github.com/spec/v1\nsize 9\n"));
        assertEquals(0, assertInstanceOf(Damaged.class, readText("version 2")).offset());
    }

    @Test
    void aPackageWithoutEditorDataOrVersionsIsCooked() throws IOException {
        writer.file.flags = 0x8000_0000;

        assertEquals(new Cooked(), read(writer));
        assertEquals(new Cooked(), readPatched(UE4_VERSION, 0, 0));
    }

    @Test
    void anUnknownVersionIsNotTrusted() throws IOException {
        assertEquals(new SkippedPackage.TooNew("UE5", 1019, 1018), readPatched(UE5_VERSION, 1019));
        assertEquals(new SkippedPackage.TooNew("UE4", 523, 522), readPatched(UE4_VERSION, 523));
        assertEquals(new SkippedPackage.TooNew("legacy", -10, -9), readPatched(LEGACY_VERSION, -10));
        assertEquals(new SkippedPackage.TooOld("legacy", -2, -3), readPatched(LEGACY_VERSION, -2));
        assertEquals(new SkippedPackage.TooOld("UE4", 334, 335), readPatched(UE4_VERSION, 334));
    }

    @Test
    void aCountIsCheckedWhereItStands() throws IOException {
        assertEquals(
                NAME_COUNT,
                assertInstanceOf(Damaged.class, readPatched(NAME_COUNT, Integer.MAX_VALUE))
                        .offset());
    }

    @Test
    void aVersionThatDoesNotMatchTheTablesIsDamage() throws IOException {
        assertInstanceOf(Damaged.class, readPatched(UE5_VERSION, 1009));
    }

    @Test
    void aPropertyOfAnUnknownClassIsNamed() throws IOException {
        writer.add(withVariables(List.of(plain("Odd", new PropertyType.Other("StudioProperty")))));

        assertEquals(
                "StudioProperty",
                assertInstanceOf(SkippedPackage.UnknownPropertyType.class, read(writer))
                        .type());
    }

    @Test
    void nestingIsLimited() throws IOException {
        PropertyType type = PropertyType.Scalar.BOOL;
        for (int depth = 0; depth <= Limits.NESTING; depth++) {
            type = new PropertyType.Array(type);
        }
        writer.add(withVariables(List.of(plain("Deep", type))));

        assertEquals(new OverLimit("types inside one another", Limits.NESTING), read(writer));
    }

    @Test
    void anImportThatIsItsOwnOuterEndsTheReading() throws IOException {
        writer.file.export(writer.file.imported(-1, "Loop"), 0, "Asset");

        assertEquals(new OverLimit("objects inside one another", Limits.NESTING), read(writer));
    }

    @Test
    void aChildThatFollowsItselfIsDamage() throws IOException {
        PackageWriter old = new PackageWriter(SavedBy.UE4_15, PACKAGE);
        Export struct = old.file.export(new ObjectPath(ENGINE, "UserDefinedStruct"), 0, "S_Loop");
        Export member = old.file.export(new ObjectPath(CORE, "IntProperty"), struct.index(), "Member");
        old.emptyObject(struct).i32(0, 0, member.index(), 0, 0);
        old.emptyObject(member).i32(member.index(), 1).i64(0).name("None");

        assertEquals(
                "export 2 is claimed twice",
                assertInstanceOf(Damaged.class, read(old)).problem());
    }

    @Test
    void namesAreLimitedInLength() throws IOException {
        writer.add(withVariables(List.of(plain("x".repeat(Limits.NAME_LENGTH + 1), PropertyType.Scalar.BOOL))));

        assertEquals(new OverLimit("characters in a name", Limits.NAME_LENGTH), read(writer));
    }

    @Test
    void aLongNameThatIsUsedOftenIsLimited() throws IOException {
        Variable variable = plain("x".repeat(Limits.NAME_LENGTH), PropertyType.Scalar.BOOL);
        writer.add(withVariables(Collections.nCopies(Limits.NAME_CHARACTERS / Limits.NAME_LENGTH, variable)));

        assertEquals(new OverLimit("characters of names", Limits.NAME_CHARACTERS), read(writer));
    }

    @ParameterizedTest
    @EnumSource(names = {"UE4_15", "UE5_7"})
    void aFileThatIsCutAnywhereIsDamaged(SavedBy version) throws IOException {
        byte[] whole = everything(version).toBytes();
        for (int length = 0; length < whole.length; length++) {
            Damaged damage = assertInstanceOf(Damaged.class, PackageReader.read(Arrays.copyOf(whole, length), PACKAGE));
            assertTrue(damage.offset() <= length, damage.describe());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"UE4_15", "UE4_27", "UE5_7"})
    void noValueAtAnyOffsetThrows(SavedBy version) throws IOException {
        byte[] whole = everything(version).toBytes();
        for (int at = 0; at <= whole.length - Integer.BYTES; at++) {
            for (int value : new int[] {0, 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
                if (PackageReader.read(patched(whole, at, value), PACKAGE) instanceof Damaged damage) {
                    assertTrue(damage.offset() >= 0 && damage.offset() <= whole.length, damage.describe());
                }
            }
        }
    }

    private static PackageResult readText(String text) throws IOException {
        return PackageReader.read(text.getBytes(StandardCharsets.UTF_8), PACKAGE);
    }

    private static PackageResult readPatched(int at, int... values) throws IOException {
        return PackageReader.read(patched(everything(SavedBy.UE5_5).toBytes(), at, values), PACKAGE);
    }

    private static byte[] patched(byte[] whole, int at, int... values) {
        byte[] bytes = whole.clone();
        ByteBuffer.wrap(bytes)
                .position(at)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer()
                .put(values);
        return bytes;
    }
}

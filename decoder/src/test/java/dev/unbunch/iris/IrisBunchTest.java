package dev.unbunch.iris;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class IrisBunchTest {
    private static final Blob.Kind CALL = new Blob.Kind(Blob.CALL, true);

    @ParameterizedTest
    @CsvSource({
        "V5_5, 559, c1018000002008026f0063c0b3a29148149c0932c049000045c109980300519959581d1bddd797d01bded7501c14812500bc1c85b595bd08bde101087c008205a02600004022",
        "V5_6, 562, 410c000400002108c0018c01cf8a4622517026c800270100280a4ec01c0088caccc2ead8e8bebe84def0be86e2a0082c01e0e528acadec45e80d0f40e003102c00350100001201"
    })
    void theReferencesExamplesAreReadAndWrittenBack(IrisLayout layout, int length, String hex) {
        Bits bits = Bits.ofHex(hex).slice(0, length);
        IrisBunch bunch = IrisBunch.ofAnyLayout(bits);

        assertEquals(layout, bunch.layout());
        assertEquals(8, ((Entry.Destroy) bunch.entries().get(0)).handle());
        Batch created = (Batch) bunch.entries().get(1);
        Creation.OfActor creation = (Creation.OfActor) created.objects().get(0).creation();
        assertEquals(
                List.of(2L, 5L, 0x12345678L, new Vector(100, -200, 0.5), Bits.ofBinary("000")),
                List.of(
                        created.handle(),
                        creation.source().handle(),
                        creation.protocolId(),
                        creation.transform().location(),
                        created.objects().get(0).state()));
        Reference archetype = created.exports().objects().get(0);
        assertEquals(
                List.of("/Game/Box", "Default__Box_C"),
                List.of(archetype.outer().name().text(), archetype.name().text()));
        Batch called = (Batch) bunch.entries().get(2);
        Blob.Call call =
                (Blob.Call) called.objects().get(0).attachments().get(0).blob();
        assertEquals(
                List.of(4L, 9, true, 1),
                List.of(
                        called.handle(),
                        call.function(),
                        call.kind().reliable(),
                        call.parameters().length()));
        assertEquals(bits, bunch.write());
    }

    /** Sizes and views are known only to the reader, so they are left out of the comparison. */
    private static String meaning(Object value) {
        return value.toString().replaceAll("(bits|Bits)=\\d+|huge=\\w+|sent=[^\\]]*\\]", "");
    }

    @ParameterizedTest
    @EnumSource(IrisLayout.class)
    void whatIsWrittenIsReadInThatLayoutAlone(IrisLayout layout) {
        for (int seed = 0; seed < 300; seed++) {
            IrisBunch written = new Maker(new Random(seed), layout).bunch();
            Bits bits = written.write();
            IrisBunch read = IrisBunch.read(new BitReader(bits), layout);
            assertEquals(meaning(written), meaning(read), "seed " + seed);
            assertEquals(layout, IrisBunch.ofAnyLayout(bits).layout(), "seed " + seed);
            assertNull(IrisBunch.tryRead(bits.slice(0, bits.length() - 1), layout), "seed " + seed);
        }
    }

    @ParameterizedTest
    @EnumSource(IrisLayout.class)
    void partsAreJoinedOnceInAnyOrder(IrisLayout layout) {
        Random random = new Random(7);
        Maker maker = new Maker(random, layout);
        Blob huge = new Blob.HugeObject(
                new Blob.Kind(Blob.OBJECT_DATA, true),
                0,
                List.of(Batch.of(6, maker.exports(), BatchObject.withState(6, maker.actor(6), maker.bits(70_000)))));
        List<Blob.Part> parts = new ArrayList<>(Blob.Part.split(huge, 500, layout));
        parts.addAll(List.copyOf(parts));
        Collections.shuffle(parts, random);
        PartAssembly assembly = new PartAssembly();
        List<String> joined = new ArrayList<>();
        for (Blob.Part part : parts) {
            PartAssembly.Whole whole = assembly.knows(0, part) ? null : assembly.add(0, part);
            if (whole != null) {
                joined.add(meaning(Blob.readJoined(new BitReader(whole.bits()), whole.kind(), true, layout)));
            }
        }
        assertEquals(List.of(meaning(huge)), joined);
        assertEquals(0, assembly.weight());
    }

    private record Maker(Random random, IrisLayout layout) {
        <T> List<T> some(int most, Supplier<T> item) {
            return Stream.generate(item).limit(random.nextInt(most + 1)).toList();
        }

        Bits bits(int length) {
            byte[] bytes = new byte[length / 8 + 1];
            random.nextBytes(bytes);
            return Bits.of(bytes).slice(0, length);
        }

        long handle() {
            return 2 + (random.nextLong() >>> (5 + random.nextInt(59)));
        }

        Token token(int type, boolean defined) {
            return new Token(
                    type,
                    1 + random.nextInt(100_000),
                    layout.hasSharedTokens() && random.nextBoolean(),
                    !defined ? null : random.nextBoolean() ? "Box_" + random.nextInt() : "Кубик𝄞");
        }

        Reference reference() {
            return random.nextInt(4) > 0
                    ? Reference.to(handle())
                    : new Reference(0, false, token(Token.STRING, random.nextBoolean()), Reference.to(handle()));
        }

        Reference link(int depth) {
            return depth == 0
                    ? Reference.NONE
                    : new Reference(
                            handle(), random.nextBoolean(), token(Token.STRING, random.nextBoolean()), link(depth - 1));
        }

        Exports exports() {
            return new Exports(
                    some(layout.hasSharedTokens() ? 3 : 0, () -> token(random.nextInt(3), true)),
                    some(2, () -> link(1 + random.nextInt(3))),
                    some(2, this::handle));
        }

        Vector vector() {
            return random.nextBoolean()
                    ? new Vector(random.nextInt(9000) / 8.0, -3, 0)
                    : new Vector(random.nextGaussian(), 0, 1e30);
        }

        Creation actor(long handle) {
            boolean dynamic = handle % 2 == 0;
            return new Creation.OfActor(
                    random.nextInt() >>> 1,
                    reference(),
                    dynamic && random.nextBoolean() ? reference() : Reference.NONE,
                    dynamic
                            ? new Spawn.Transform(
                                    vector(), new Rotator(0, 45 * random.nextInt(8), 0), Vector.ONE, vector())
                            : null,
                    dynamic && layout == IrisLayout.V5_6 && random.nextBoolean(),
                    bits(random.nextInt(2) * 40));
        }

        Creation subobject() {
            boolean spawned = random.nextBoolean();
            return new Creation.OfSubobject(
                    9,
                    spawned,
                    reference(),
                    !spawned
                            ? null
                            : Arrays.asList(null, Reference.NONE, reference()).get(random.nextInt(3)));
        }

        List<Attachment> calls(boolean namesRoot) {
            Supplier<Blob> call = () -> new Blob.Call(
                    CALL,
                    namesRoot ? Reference.to(handle()) : null,
                    random.nextBoolean() ? Reference.NONE : reference(),
                    0,
                    random.nextInt(300),
                    bits(random.nextInt(60)),
                    Bits.EMPTY);
            return Stream.concat(
                            some(
                                    3,
                                    () -> new Attachment(
                                            random.nextInt(3), random.nextInt(5) == 0 ? null : call.get(), 0))
                                    .stream(),
                            some(2, () -> new Attachment(Attachment.UNORDERED, call.get(), 0)).stream())
                    .toList();
        }

        Batch batch(boolean sizes) {
            long root = random.nextInt(5) == 0 ? 0 : handle();
            List<BatchObject> objects = new ArrayList<>();
            boolean hasState = root != 0 && random.nextBoolean();
            objects.add(
                    hasState
                            ? BatchObject.withState(
                                    root, random.nextBoolean() ? actor(root) : null, bits(random.nextInt(200)))
                            : BatchObject.withAttachments(root, calls(root == 0)));
            if (root != 0 && (sizes || !hasState)) {
                objects.add(BatchObject.withState(root + 2, random.nextBoolean() ? subobject() : null, bits(30)));
            }
            return new Batch(root, objects, random.nextBoolean() ? exports() : null, false, 0, 0);
        }

        IrisBunch bunch() {
            int features = layout == IrisLayout.V5_6 ? random.nextInt(4) : 0;
            List<Entry> entries = new ArrayList<>(some(
                    2,
                    () -> new Entry.Destroy(
                            handle(),
                            layout == IrisLayout.V5_6 ? 0 : random.nextInt(2) * handle(),
                            random.nextBoolean(),
                            0)));
            entries.addAll(some(1, () -> new Entry.Removal(link(2), 0)));
            entries.add(batch((features & 1) != 0));
            entries.addAll(some(3, () -> batch((features & 1) != 0)));
            return new IrisBunch(layout, some(2, () -> token(random.nextInt(3), true)), features, entries, Bits.EMPTY);
        }
    }
}

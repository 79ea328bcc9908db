package dev.unbunch.layout;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.recorded.NamedLayout;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockCodecTest {
    private static final ValueType.Struct ITEM = new ValueType.Struct(
            "FItem", List.of(new Member("Name", ValueType.STRING), new Member("Count", ValueType.INT32)));
    private static final ClassSchema CRATE = StockClasses.newest()
            .actor()
            .moving(Movement.Precision.CHARACTER)
            .extend(
                    "Crate",
                    List.of(
                            new Member("Stacks", new ValueType.ArrayType(ITEM)),
                            new Member("Lid", ITEM),
                            new Member("Loot", new ValueType.FastArray(ITEM))),
                    List.of(
                            new Rpc("Shake", Rpc.Target.MULTICAST, false, List.of()),
                            new Rpc(
                                    "Fill",
                                    Rpc.Target.SERVER,
                                    true,
                                    List.of(
                                            new Member("bTop", ValueType.BOOL),
                                            new Member("Weight", new ValueType.Real(true)),
                                            new Member("Items", new ValueType.ArrayType(ITEM)),
                                            new Member("At", new ValueType.VectorType(null)),
                                            new Member("Tag", ValueType.NAME)))));

    private final Random random = new Random(4);

    private static BlockCodec crate(int networkVersion) {
        return new Linker(Schema.of(List.of(CRATE)), Profile.stock(networkVersion)).codec("Crate");
    }

    private static Struct.Part part(int handle, String name, Value value) {
        return new Struct.Part(handle, name, value);
    }

    private static Struct parts(Struct.Part... parts) {
        return new Struct(List.of(parts));
    }

    @Test
    void actorHasTheHandlesOfTheReference() {
        ClassLayout layout = crate(43).layout();
        assertEquals(
                List.of(2, 5, 10, 12, 15, 16, 18),
                Stream.of(
                                "bHidden",
                                "RemoteRole",
                                "AttachmentReplication.AttachSocket",
                                "ReplicatedMovement",
                                "Instigator",
                                "Stacks",
                                "Lid.Count")
                        .map(layout::handle)
                        .toList());
        // The block of the reference's last example: no checksums, handle 2, true, and the end.
        assertEquals(
                "0" + "00100000" + "1" + "00000000",
                crate(43)
                        .write(new BlockContent(parts(part(2, "bHidden", new Value.Bool(true))), List.of()))
                        .toBinary());
    }

    @Test
    void rpcsFollowThePropertiesInOrderOfName() {
        Bits call = crate(36).write(BlockContent.call("Shake"));
        assertEquals(new BitWriter().bounded(14, 16).packed(0).toBits(), call);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 17, 23, 26, 30, 36})
    void contentSurvivesARoundTripAndNoPartOfItIsMisread(int version) {
        Profile profile = Profile.stock(version);
        BlockCodec layout = crate(version);
        for (int round = 0; round < 100; round++) {
            boolean frames = profile.has(Gate.MOVEMENT_SERVER_FRAME);
            Movement movement = new Movement(
                    vector(),
                    new Rotator(0, 90, 0),
                    vector(),
                    round % 2 == 0,
                    round % 3 == 0 ? vector() : null,
                    frames ? round : 0,
                    frames ? round - 1 : -1,
                    profile.has(Gate.MOVEMENT_ACCELERATION) ? vector() : null);
            Struct properties = parts(
                    part(12, "ReplicatedMovement", new Value.Move(movement)),
                    part(13, "Owner", Value.Reference.to(random.nextLong(2, 1 << 20))),
                    part(
                            16,
                            "Stacks",
                            new ArrayUpdate(
                                    3,
                                    new TreeMap<>(Map.of(
                                            0,
                                            parts(part(1, "Name", new Value.Text("first"))),
                                            2,
                                            parts(part(2, "Count", new Value.Int(-5))))))),
                    part(17, "Lid.Name", new Value.Text("lid")));
            Struct item =
                    parts(part(1, "Name", new Value.Text("gem")), part(2, "Count", new Value.Int(random.nextInt())));
            Struct arguments = parts(
                    part(1, "bTop", new Value.Bool(round % 2 == 0)),
                    part(2, "Weight", new Value.Float64(round % 4 * 0.1)),
                    part(3, "Items", new Value.Array(Collections.nCopies(round % 3, item))),
                    part(4, "At", new Value.Point(vector())),
                    part(5, "Tag", new Value.Named(new Name.Spelled("Tag", round))));
            BlockContent content = new BlockContent(
                    properties,
                    List.of(
                            new BlockContent.Sent(
                                    "Loot", new FastArrayUpdate(round, round - 1, List.of(4), Map.of(7, item))),
                            new BlockContent.Sent("Fill", arguments)));

            Bits payload = layout.write(content);
            assertEquals(content, layout.read(ContentBlock.ofActor(true, payload)));
            NamedLayout named = new NamedLayout("Crate", layout);
            assertEquals(payload, layout.write(named.read(ContentBlock.ofActor(true, named.write(content)))));
            assertThrows(
                    WireException.class,
                    () -> layout.read(ContentBlock.ofActor(true, payload.slice(0, payload.length() - 1))));
        }
    }

    private Vector vector() {
        return new Vector(random.nextInt(-9000, 9000), random.nextInt(-9000, 9000), 0);
    }
}

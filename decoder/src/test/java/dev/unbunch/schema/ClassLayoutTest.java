package dev.unbunch.schema;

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
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassLayoutTest {
    private static final ValueType.Struct ITEM = new ValueType.Struct(
            "FItem", List.of(new Member("Name", ValueType.STRING), new Member("Count", ValueType.INT32)));
    private static final ClassSchema CRATE = StockActor.UE5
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

    @Test
    void actorHasTheHandlesOfTheReference() {
        ClassLayout layout = new ClassLayout(CRATE, Profile.stock(43));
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
                layout.write(new ClassLayout.Content(new TreeMap<>(Map.of(2, true)), List.of()))
                        .toBinary());
    }

    @Test
    void rpcsFollowThePropertiesInOrderOfName() {
        Bits call = new ClassLayout(CRATE, Profile.stock(36))
                .write(new ClassLayout.Content(null, List.of(new ClassLayout.Field("Shake", List.of()))));
        assertEquals(new BitWriter().bounded(14, 16).packed(0).toBits(), call);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 17, 23, 26, 30, 36})
    void contentSurvivesARoundTripAndNoPartOfItIsMisread(int version) {
        Profile profile = Profile.stock(version);
        ClassLayout layout = new ClassLayout(CRATE, profile);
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
            NavigableMap<Integer, Object> properties = new TreeMap<>(Map.of(
                    12,
                    movement,
                    13,
                    random.nextLong(2, 1 << 20),
                    16,
                    new ArrayUpdate(3, new TreeMap<>(Map.of(1, "first", 6, -5L))),
                    17,
                    "lid"));
            FastArrayDelta delta =
                    new FastArrayDelta(round, round - 1, List.of(4), Map.of(7, new TreeMap<>(Map.of(1, "gem", 2, (long)
                            random.nextInt()))));
            List<Object> arguments = List.of(
                    round % 2 == 0,
                    round % 4 * 0.1,
                    Collections.nCopies(round % 3, List.of("x", 1L)),
                    vector(),
                    new Name.Spelled("Tag", round));
            ClassLayout.Content content = new ClassLayout.Content(
                    properties,
                    List.of(new ClassLayout.Field("Loot", List.of(delta)), new ClassLayout.Field("Fill", arguments)));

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

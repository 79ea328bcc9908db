package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.advise.Saving;
import dev.unbunch.bits.Name;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Each rule's proof: a wasteful match, the same match with the advice followed, and the bytes between them. */
class AdviceRulesTest {
    private static final ValueType PLAIN_VECTOR = new ValueType.VectorType(null);
    private static final ValueType TENTHS = new ValueType.VectorType(Vector.Quantization.TENTHS);
    private static final ValueType UINT16 = new ValueType.Int(16, false);
    private static final ValueType.Struct ITEM = new ValueType.Struct(
            "FItem", List.of(new Member("Kind", ValueType.INT32), new Member("Count", ValueType.INT32)));
    private static final int ITEMS = 20;
    private static final List<String> STATES = List.of("WarmingUp", "Running", "CoolingDown");

    private static void assertProved(String code, String subject, String setting, Workshop wasteful, Workshop mended) {
        Workshop.Played before = wasteful.play();
        Workshop.Played after = mended.play();
        Saving saving = find(before, code, subject).orElseThrow(() -> new AssertionError(before.savings()));
        assertTrue(saving.setting().contains(setting), saving.setting());
        double measured = (before.bytes() - after.bytes()) / before.seconds();
        assertEquals(saving.bytesPerSecond(), measured, 0.2 * saving.bytesPerSecond());
        assertEquals(Optional.empty(), find(after, code, subject));
        assertNoByteTwice(before);
    }

    private static Optional<Saving> find(Workshop.Played played, String code, String subject) {
        return played.savings().stream()
                .filter(saving -> saving.code().equals(code) && saving.subject().equals(subject))
                .findFirst();
    }

    private static double savedOnMachines(Workshop.Played played) {
        return played.seconds()
                * played.savings().stream()
                        .filter(saving -> "Machine".equals(saving.className()))
                        .mapToDouble(Saving::bytesPerSecond)
                        .sum();
    }

    private static void assertNoByteTwice(Workshop.Played played) {
        assertTrue(savedOnMachines(played) <= played.machineBits() / 8.0, played.toString());
    }

    private static void assertNoAdvice(Workshop workshop) {
        assertEquals(List.of(), workshop.play().savings());
    }

    /** Too seldom for any rule about rates. */
    private static Workshop seldom(Workshop.Script script) {
        return new Workshop((world, machine, tick) -> {
            if (tick % 3 == 0) {
                script.run(world, machine, tick / 3);
            }
        });
    }

    private static Vector place(int step) {
        return new Vector(1000.123 + 7.77 * step, -2000.456 + 3.31 * step, 90.15);
    }

    private static Workshop property(String name, ValueType type, IntFunction<Value> value) {
        return seldom((world, machine, step) -> machine.set(name, value.apply(step)))
                .property(name, type);
    }

    private static Workshop call(ValueType type, IntFunction<Value> value) {
        return seldom((world, machine, step) -> world.call(machine, "MulticastReport", value.apply(step)))
                .rpc(true, type);
    }

    @Test
    void quantizingAVector() {
        IntFunction<Value> value = step -> new Value.Point(place(step));
        assertProved(
                "quantize",
                "Machine.Target",
                "FVector_NetQuantize10.",
                property("Target", PLAIN_VECTOR, value),
                property("Target", TENTHS, value));
        assertProved(
                "quantize",
                "Machine.MulticastReport.What",
                "FVector_NetQuantize10.",
                call(PLAIN_VECTOR, value),
                call(TENTHS, value));
    }

    @Test
    void quantizingAFloat() {
        assertProved(
                "quantize",
                "Machine.Heat",
                "uint16, multiplied by 100 ",
                property("Heat", ValueType.FLOAT, step -> new Value.Float32((float) (50 + 40 * Math.sin(step)))),
                property("Heat", UINT16, step -> new Value.Int(Math.round(5000 + 4000 * Math.sin(step)))));
    }

    @Test
    void quantizingARotator() {
        assertProved(
                "quantize",
                "Machine.Arm",
                "SerializeCompressed",
                property(
                        "Arm",
                        new ValueType.RotatorType(),
                        step -> new Value.Rotation(new Rotator(10, 3 + 2.1 * step, 20))),
                // As wide as SerializeCompressed makes three axes that are not zero.
                property("Arm", new ValueType.Int(27, false), step -> new Value.Int(step)));
    }

    @Test
    void quantizingMovement() {
        Workshop.Script walk = (world, machine, step) -> machine.move(place(step), Rotator.ZERO, Vector.ZERO);
        assertProved(
                "quantize",
                "Machine.ReplicatedMovement",
                "RoundOneDecimal",
                seldom(walk).with(shop -> shop.precision = Movement.Precision.CHARACTER),
                seldom(walk).with(shop -> shop.precision = new Movement.Precision(10, 1, Rotator.BYTE)));
    }

    @Test
    void clocksIdsAndTheEnginesOwnMembersAreNotQuantized() {
        IntFunction<Value> wave = step -> new Value.Float32((float) (50 + 40 * Math.sin(step)));
        assertNoAdvice(property("Progress", ValueType.FLOAT, step -> new Value.Float32(step * 0.1f)));
        assertNoAdvice(property("LastFireTime", ValueType.FLOAT, wave));
        assertNoAdvice(call(ValueType.FLOAT, step -> new Value.Float32(75)));
        assertNoAdvice(property("TargetId", ValueType.FLOAT, wave));
        assertNoAdvice(seldom((world, machine, step) -> machine.set("Score", wave.apply(step)))
                .with(shop -> shop.parent = "PlayerState"));
    }

    @Test
    void aLowerRateWhileStill() {
        Workshop.Script count = (world, machine, tick) -> {
            machine.set("Turns", tick);
            machine.set("Batch", tick / 7);
        };
        Supplier<Workshop> shop =
                () -> new Workshop(count).property("Turns", ValueType.INT32).property("Batch", ValueType.INT32);
        assertProved(
                "update-rate",
                "Machine",
                "NetUpdateFrequency to 10",
                shop.get(),
                shop.get().with(slow -> slow.updateFrequency = 10));
    }

    private static Workshop walking(double distance) {
        return new Workshop((world, machine, tick) ->
                machine.move(new Vector(distance, 5 * tick, 90), Rotator.ZERO, new Vector(0, 150, 0)));
    }

    @Test
    void aLowerRateWhileFar() {
        assertProved(
                "update-rate",
                "Machine",
                "NetCullDistanceSquared",
                walking(9000),
                walking(9000).with(slow -> slow.updateFrequency = 10));
        assertNoAdvice(walking(900));
    }

    @Test
    void aValueThatChangesByLessThanIsSent() {
        assertProved(
                "unchanged",
                "Machine.Target",
                "Round it",
                property("Target", TENTHS, step -> new Value.Point(new Vector(500 + step * 1e-5, 20, 30))),
                property("Target", TENTHS, step -> new Value.Point(new Vector(500, 20, 30))));
    }

    @Test
    void aValueThatFlaps() {
        assertProved(
                "unchanged",
                "Machine.Level",
                "hysteresis",
                new Workshop((world, machine, tick) -> machine.set("Level", 254 + tick % 2))
                        .property("Level", ValueType.UINT8),
                new Workshop((world, machine, tick) -> machine.set("Level", 254)).property("Level", ValueType.UINT8));
    }

    @Test
    void whatIsSentAgainAfterALossIsNoWaste() {
        assertNoAdvice(property("Turns", ValueType.INT32, step -> new Value.Int(step / 2))
                .with(shop -> shop.lossPercent = 30));
    }

    @Test
    void aReliableCallOnEveryTick() {
        Workshop.Script report = (world, machine, tick) -> world.call(machine, "MulticastReport", new Value.Int(tick));
        assertProved(
                "reliable-spam",
                "Machine.MulticastReport",
                "Unreliable",
                new Workshop(report).rpc(true, ValueType.INT32),
                new Workshop(report).rpc(false, ValueType.INT32));
    }

    @Test
    void repeatedNamesAndStrings() {
        IntFunction<Value> index = step -> new Value.Int(1 + step % 3);
        assertProved(
                "repeated-text",
                "Machine.State",
                "16-bit index",
                property("State", ValueType.NAME, step -> new Value.Named(new Name.Spelled(STATES.get(step % 3), 0))),
                property("State", UINT16, index));
        assertProved(
                "repeated-text",
                "Machine.MulticastReport.What",
                "16-bit index",
                call(ValueType.STRING, step -> new Value.Text(STATES.get(step % 3))),
                call(UINT16, index));
        Random lines = new Random(1);
        assertNoAdvice(call(ValueType.STRING, step -> new Value.Text("line " + lines.nextInt())));
    }

    private static Struct item(int number) {
        return Struct.of(new Value.Int(number), new Value.Int(7));
    }

    /** The oldest item goes and a new one comes. The practice server sends a fast array's changes in an RPC. */
    private static Workshop fastArray(boolean reliable) {
        return seldom((world, machine, step) -> world.call(
                        machine,
                        "MulticastReport",
                        new FastArrayUpdate(
                                step + 1, step, List.of(step - 1), Map.of(step + ITEMS, item(step + ITEMS)))))
                .rpc(reliable, new ValueType.FastArray(ITEM));
    }

    @Test
    void anArraySentWholeInACall() {
        assertProved(
                "whole-array",
                "Machine.MulticastReport.What",
                "FFastArraySerializer",
                call(
                        new ValueType.ArrayType(ITEM),
                        step -> new Value.Array(IntStream.range(step, step + ITEMS)
                                .<Value>mapToObj(AdviceRulesTest::item)
                                .toList())),
                fastArray(true));
    }

    @Test
    void anArrayWhoseElementsShift() {
        assertProved(
                "whole-array",
                "Machine.Queue",
                "FFastArraySerializer",
                property("Queue", new ValueType.ArrayType(ITEM), step -> {
                    NavigableMap<Integer, Struct> all = new TreeMap<>();
                    IntStream.range(0, ITEMS).forEach(index -> all.put(index, item(step + index)));
                    return new ArrayUpdate(ITEMS, all);
                }),
                fastArray(false));
    }

    @Test
    void manySmallCalls() {
        List<Value> five =
                LongStream.rangeClosed(1, 5).<Value>mapToObj(Value.Int::new).toList();
        assertProved(
                "overhead",
                "Machine.MulticastReport",
                "TArray",
                seldom((world, machine, step) -> five.forEach(one -> world.call(machine, "MulticastReport", one)))
                        .rpc(true, ValueType.UINT8),
                call(new ValueType.ArrayType(ValueType.UINT8), step -> new Value.Array(five)));
    }

    @Test
    void manySmallPackets() {
        Workshop.Script idle = (world, machine, tick) -> {};
        Workshop.Played fast =
                new Workshop(idle).with(shop -> shop.ticksPerSecond = 120).play();
        Workshop.Played slow =
                new Workshop(idle).with(shop -> shop.ticksPerSecond = 60).play();
        Saving saving = fast.savings().stream()
                .filter(one -> one.setting().contains("NetServerMaxTickRate to 60"))
                .findAny()
                .orElseThrow();
        double measured = (fast.serverBytes() - slow.serverBytes()) / fast.seconds();
        assertEquals(saving.bytesPerSecond(), measured, 0.2 * saving.bytesPerSecond());
        assertEquals(List.of(), slow.savings());
    }

    @Test
    void dormancyClosesChannelsAndSavesNoBytes() {
        Workshop.Played awake = new Workshop((world, machine, tick) -> {})
                .with(shop -> shop.seconds = 12)
                .play();
        Workshop.Played asleep = new Workshop((world, machine, tick) -> {
                    if (tick == 1) {
                        machine.flushAndSleep();
                    }
                })
                .with(shop -> shop.seconds = 12)
                .play();
        Saving saving = find(awake, "dormancy", "Machine").orElseThrow();
        assertEquals(saving.channels(), awake.openMachines() - asleep.openMachines(), 0.2 * saving.channels());
        assertEquals(0, saving.bytesPerSecond());
        assertTrue(asleep.bytes() >= awake.bytes());
        assertTrue(saving.message().contains("the server's time, not bytes"));
        assertEquals(List.of(), asleep.savings());
    }

    @Test
    void rulesThatMeetInOneBunchShareItsBytes() {
        Workshop.Played before = new Workshop((world, machine, tick) -> {
                    machine.set("Level", 254 + tick % 2);
                    machine.set("State", STATES.get(tick % 3 == 0 ? tick / 3 % 3 : tick / 2 % 3));
                    machine.set("Heat", new Value.Float64(50 + 40 * Math.sin(tick)));
                    for (int i = 1; i <= 3; i++) {
                        world.call(machine, "MulticastReport", new Value.Float32(i + tick % 5));
                    }
                })
                .property("Level", ValueType.UINT8)
                .property("State", ValueType.STRING)
                .property("Heat", new ValueType.Real(true))
                .rpc(true, ValueType.FLOAT)
                .play();
        Workshop.Played after = seldom((world, machine, step) -> {
                    machine.set("State", 1 + step % 3);
                    machine.set("Heat", Math.round(5000 + 4000 * Math.sin(step)));
                })
                .property("State", UINT16)
                .property("Heat", UINT16)
                .play();
        assertEquals(
                Set.of("unchanged", "update-rate", "reliable-spam", "overhead", "repeated-text", "quantize"),
                before.savings().stream().map(Saving::code).collect(Collectors.toSet()));
        // Even with no calls at all, the mended match costs no less than the advice leaves.
        assertTrue(savedOnMachines(before) <= (before.machineBits() - after.machineBits()) / 8.0);
    }

    @Test
    void aRateIsJudgedByTheServersClock() {
        Function<Double, Workshop> running = speed -> new Workshop((world, machine, tick) ->
                        machine.set("ReplicatedWorldTimeSecondsDouble", new Value.Float64(speed * tick / 30)))
                .with(shop -> shop.parent = "GameStateBase");
        assertTrue(find(running.apply(1.0).play(), "update-rate", "Machine").isPresent());
        assertNoAdvice(running.apply(3.0));
    }
}

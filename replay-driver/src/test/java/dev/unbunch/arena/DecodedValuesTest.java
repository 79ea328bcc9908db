package dev.unbunch.arena;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bunch.Arrival;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.session.Connection;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.DecodedField;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.PlainValues;
import dev.unbunch.world.ServerActor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the analyzer reads from a lossy match, against what the game held and did. */
class DecodedValuesTest {
    @ParameterizedTest
    @ValueSource(strings = {"5.5", "4.23"})
    void everyValueIsOneThatWasSent(String engine) {
        Profile profile = Profile.engine(engine);
        SimulatedMatch match = new SimulatedMatch(profile, Scenario.ARENA, new NetEmulation(30, 10, 20, 5, false), 5);
        match.add("Amber");
        PlainValues plain = new PlainValues(Long::toString);
        Set<List<Object>> held = new HashSet<>();
        for (int tick = 0; tick < 600; tick++) {
            match.network.run(1);
            for (ServerActor actor : match.game.world().actors()) {
                Stream.concat(Stream.of(actor), actor.subobjects().stream())
                        .forEach(object -> object.layout()
                                .handles()
                                .forEach(member -> held.add(
                                        List.of(object.guid(), member.name(), plain.of(object.get(member.name()))))));
            }
        }
        List<List<Object>> decoded = new ArrayList<>();
        Map<String, List<Map<?, ?>>> calls = new HashMap<>();
        SessionDecoder decoder = new SessionDecoder(
                new Decoding(new ProfileChoice.Engine(Release.named(engine)), ArenaClasses::schemaOf),
                new SessionListener() {
                    @Override
                    public boolean wantsBlocks() {
                        return true;
                    }

                    @Override
                    public void block(Connection connection, Arrival arrival, DecodedBlock block) {
                        if (block.actor() == null) {
                            return;
                        }
                        assertEquals(DecodedBlock.Depth.EXACT, block.depth());
                        long guid = block.block().subobject().guid() != 0
                                ? block.block().subobject().guid()
                                : block.actor().spawn().actor();
                        for (DecodedField property : block.properties()) {
                            Object value = property.type().endsWith("*")
                                    ? property.value().toString().replaceFirst(".*#", "")
                                    : property.value();
                            // The server swaps this one role in for an owner.
                            decoded.add(List.of(
                                    guid, property.name(), value.equals("AutonomousProxy") ? "SimulatedProxy" : value));
                        }
                        block.calls()
                                .forEach(call -> calls.computeIfAbsent(call.name(), unused -> new ArrayList<>())
                                        .add((Map<?, ?>) call.value()));
                    }
                });
        match.network.tapped.forEach(decoder::accept);
        decoder.finish();

        assertTrue(decoded.size() > 1000);
        assertEquals(
                List.of(),
                decoded.stream().filter(value -> !held.contains(value)).toList());
        List<Object> shots = calls.get("ServerFire").stream()
                .<Object>map(call -> call.get("Shot"))
                .toList();
        assertEquals(LongStream.rangeClosed(1, shots.size()).boxed().toList(), shots);
        Set<Object> stash = new HashSet<>();
        Object key = -1;
        for (Map<?, ?> call : calls.get("ClientStashChanged")) {
            Map<?, ?> delta = (Map<?, ?>) call.get("Items");
            assertEquals(key, delta.get("base_key"));
            key = delta.get("key");
            stash.removeAll((List<?>) delta.get("deleted"));
            stash.addAll(((Map<?, ?>) delta.get("changed")).keySet());
        }
        assertTrue(calls.get("ClientStashChanged").size() > 20);
        assertEquals(((ArenaPlayer) match.players.get(0)).stash().keySet(), stash);
    }
}

package dev.unbunch.demo;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends a recording's actor bunches to a live client, each with the exports that the client may still lack. */
final class Forwarder implements SessionListener {
    /** Playback waits while this many reliable bunches are on their way, well below any reliable buffer. */
    private static final int MAX_UNDELIVERED = 64;

    private final NetConnection client;
    private final BlockForms forms;
    private final Set<Long> unsent = new LinkedHashSet<>();
    private final Set<Long> acknowledged = new HashSet<>();
    private int undelivered;
    private boolean sent;

    /** {@code schema} turns a recording in the named form back into the wire's. */
    Forwarder(NetConnection client, Schema schema) {
        forms = new BlockForms(schema, client.profile());
        this.client = client;
    }

    boolean hasSent() {
        return sent;
    }

    boolean hasRoom() {
        return undelivered < MAX_UNDELIVERED && !client.isSaturated();
    }

    boolean isDelivered() {
        return undelivered == 0;
    }

    @Override
    public void objectExported(Connection connection, Arrival arrival, NetObject object) {
        unsent.add(object.guid());
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        if (!arrival.direction().fromServer() || actor == null || actor.spawn() == null) {
            return;
        }
        Bunch wireForm = forms.inWireForm(connection, actor, bunch, content);
        if (wireForm == null) {
            client.close("The recording needs the schema that it was made with");
            return;
        }
        if (!sent) {
            // A checkpoint restores its names without announcing them.
            connection.objects().all().forEach(object -> unsent.add(object.guid()));
            sent = true;
        }
        if (bunch.opens() && content != null) {
            // The bunch that first carried a name may be lost while this one arrives.
            mentioned(content)
                    .filter(guid ->
                            !acknowledged.contains(guid) && connection.objects().get(guid) != null)
                    .forEach(unsent::add);
        }
        List<Long> guids = List.copyOf(unsent);
        unsent.clear();
        boolean reliable = bunch.isReliable() || bunch.opens() || bunch.closes() || !guids.isEmpty();
        undelivered += reliable ? 1 : 0;
        try {
            client.send(
                    wireForm.forwarded(reliable),
                    guids.stream().map(connection.objects()::export).toList(),
                    delivered -> {
                        undelivered -= reliable ? 1 : 0;
                        acknowledged.addAll(guids);
                    });
        } catch (IllegalArgumentException tooLarge) {
            client.close("PartialTooLarge");
        }
    }

    private static Stream<Long> mentioned(ActorBunch opening) {
        Spawn spawn = requireNonNull(opening.spawn());
        return Stream.concat(
                Stream.of(spawn.actor(), spawn.archetype(), spawn.level()),
                opening.blocks().stream()
                        .flatMap(block -> Stream.of(block.subobject().guid(), block.classGuid())));
    }
}

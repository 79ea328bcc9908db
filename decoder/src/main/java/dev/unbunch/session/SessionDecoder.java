package dev.unbunch.session;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.Bits;
import dev.unbunch.cipher.Keys;
import dev.unbunch.infer.Inference;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.infer.ProfileInference;
import dev.unbunch.net.Datagram;
import dev.unbunch.packet.PacketCodec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Unreal connections among any UDP datagrams, and reports what happens on them to a listener. It has no
 * clock, socket or thread, and its memory follows the open connections.
 */
public final class SessionDecoder {
    /** Beyond this many open connections, the oldest is ended early. */
    private static final int MAX_CONNECTIONS = 16_384;

    /** What all connections together may keep. Beyond it, the one that keeps most is ended early. */
    private static final long MAX_WEIGHT = Runtime.getRuntime().maxMemory() / 4;

    private static final long SECOND = 1_000_000_000L;

    private static final long UNPROVEN_IDLE = 60 * SECOND;

    private static final int MAX_SHARED_OBJECTS = 1 << 16;

    /** With this many connections their state no longer fits the processor's cache, and batches start to pay. */
    private static final int CROWD = 128;

    private static final int OVERFLOW_MARKS = 1 << 24;

    /** Each datagram lets the search for a restarted connection look at this many flows, so a flood cannot make it quadratic. */
    private static final int RESTART_CREDIT = 16;

    /** The furthest that batching moves a datagram ahead of or behind those of other connections. */
    public static final int MAX_BATCH = 1 << 15;

    private final ProfileChoice choice;
    private final Keys keys;
    private final SessionListener listener;
    private final ProfileInference inference;
    private final SessionClock clock = new SessionClock();
    private final Map<FlowKey, Conversation> routes = new HashMap<>();
    private final Set<Conversation> conversations = new LinkedHashSet<>();
    private final UnprovenFlows unproven;
    private final Map<NetObject, NetObject> sharedObjects = new HashMap<>();
    private final ExpectedStates expected = new ExpectedStates(MAX_WEIGHT);
    private final Batches batches = new Batches();

    /** By the flow's hash. A flow that shares a mark with another merely overflows as well. */
    private final BitSet overflowed = new BitSet();

    private @Nullable Overflow overflow;
    private boolean batching;
    private long restartCredit = 1 << 16;
    private long weight;
    private long now;
    private long lastSweep;
    private int sinceSweep;
    private int connections;
    private long evicted;

    public SessionDecoder(ProfileChoice choice, SessionListener listener) {
        this(Decoding.of(choice), listener);
    }

    public SessionDecoder(Decoding decoding, SessionListener listener) {
        choice = decoding.profile();
        keys = decoding.keys();
        unproven = new UnprovenFlows(keys);
        this.listener = listener.andThen(new WireBlocks(decoding.schemas(), listener));
        inference = new ProfileInference(choice);
    }

    /**
     * Lets a crowded session be decoded a connection at a time, in batches, which is about twice as fast. Each
     * connection's events stay in order, but they come later and not in step with those of the others.
     */
    public void allowBatches() {
        batching = true;
    }

    /** Bounds memory until the next {@link #finish}, after which the caller passes in the flows that overflowed. */
    public void overflowTo(Overflow keeper) {
        overflow = keeper;
    }

    public void accept(Datagram datagram) {
        now = clock.advance(datagram.time());
        restartCredit += RESTART_CREDIT;
        route(datagram);
        if (batches.isDue(conversations.size())) {
            offerBatches();
            batches.clear();
        }
        shed();
        if (overflow != null && conversations.size() >= Overflow.CONNECTIONS && !unproven.isEmpty()) {
            unproven.forEach(flow -> {
                flow.sample().forEach(early -> overflows(flow.key, early));
                unproven.remove(flow);
            });
        }
        // A sweep visits every flow, so with many flows and little traffic it is put off.
        if (++sinceSweep > (routes.size() + unproven.size()) / 8 && now - lastSweep >= SECOND) {
            sweep();
        }
    }

    void advanceTo(long time) {
        now = clock.advance(time);
        if (now - lastSweep >= SECOND) {
            sweep();
        }
    }

    List<CarriedState> carriedStates() {
        return conversations.stream()
                .map(conversation -> conversation.decoder)
                .filter(decoder -> decoder.connection.closedBy() == null)
                .map(ConnectionDecoder::carriedState)
                .toList();
    }

    /** Keeps a connection's state for its next packet, unless the earlier file was read and has told all that. */
    void expect(Bits state) {
        CarriedState.read(state)
                .map(read -> FlowKey.of(read.client(), read.server()))
                .filter(key -> !routes.containsKey(key) && unproven.get(key) == null && !overflowed.get(markOf(key)))
                .ifPresent(key -> expected.put(key, state));
    }

    /** Decides on every flow that is still open to doubt, and ends every connection. */
    public void finish() {
        overflow = null;
        while (!unproven.isEmpty() || !conversations.isEmpty()) {
            while (!unproven.isEmpty()) {
                retire(unproven.oldest());
                shed();
                // They stay open only in case a later flow turns out to continue one of them.
                if (conversations.size() > Overflow.CONNECTIONS) {
                    end(conversations.iterator().next());
                }
            }
            offerBatches();
            List.copyOf(conversations).forEach(this::end);
        }
        offerBatches();
        batches.clear();
    }

    /** How many connections were ended early because too many were open, or they kept too much. */
    public long evictedConnections() {
        return evicted;
    }

    private void route(Datagram datagram) {
        FlowKey key = FlowKey.of(datagram);
        Conversation conversation = routes.get(key);
        if (conversation == null) {
            if (unproven.get(key) == null && overflows(key, datagram)) {
                return;
            }
            conversation = resume(key, datagram);
        }
        if (conversation == null) {
            collect(key, datagram);
            return;
        }
        conversation.lastSeen = now;
        if ((batching && conversations.size() >= CROWD) || !conversation.batch.isEmpty()) {
            batches.add(conversation, datagram);
        } else {
            offer(conversation, datagram);
        }
    }

    private static int markOf(FlowKey key) {
        return key.hashCode() & (OVERFLOW_MARKS - 1);
    }

    private boolean overflows(FlowKey key, Datagram datagram) {
        int mark = markOf(key);
        if (overflow == null || (conversations.size() < Overflow.CONNECTIONS && !overflowed.get(mark))) {
            return false;
        }
        overflowed.set(mark);
        overflow.keep(datagram, mark);
        return true;
    }

    private void offer(Conversation conversation, Datagram datagram) {
        if (!conversation.offer(datagram)) {
            List<Datagram> next = new ArrayList<>(conversation.takeHeld());
            next.add(datagram);
            while (!conversation.batch.isEmpty()) {
                next.add(batches.take(conversation.batch));
            }
            end(conversation);
            next.forEach(this::route);
        } else {
            weight -= conversation.weight;
            conversation.weight = conversation.decoder.weight();
            weight += conversation.weight;
        }
    }

    /** Once over the limit, it frees more than it must, so that the connections need not be sorted again soon. */
    private void shed() {
        if (weight <= MAX_WEIGHT) {
            return;
        }
        List<Conversation> heaviestFirst = new ArrayList<>(conversations);
        heaviestFirst.sort(Comparator.comparingLong(conversation -> -conversation.weight));
        for (int i = 0; i < heaviestFirst.size() && weight > MAX_WEIGHT / 4 * 3; i++) {
            evicted++;
            end(heaviestFirst.get(i));
        }
    }

    private void offerBatches() {
        for (Conversation next = batches.nextTurn(); next != null; next = batches.nextTurn()) {
            offerBatch(next);
            shed();
        }
    }

    private void offerBatch(Conversation conversation) {
        while (!conversation.batch.isEmpty()) {
            offer(conversation, batches.take(conversation.batch));
        }
    }

    private @Nullable Conversation resume(FlowKey key, Datagram first) {
        CarriedState state = expected.take(key);
        if (state == null
                || PacketCodec.read(first, first.direction(state.server()), state.profile())
                        .isHandshake()) {
            return null;
        }
        Conversation conversation = start(
                first,
                new Inference(state.profile(), state.server(), !state.profile().isOpaque(), false),
                new Decryption(keys));
        conversation.decoder.restore(state, first);
        conversation.keys.add(key);
        routes.put(key, conversation);
        return conversation;
    }

    private void collect(FlowKey key, Datagram datagram) {
        ProfileInference.Patience due = unproven.add(key, datagram, now);
        UnprovenFlow flow = due == null ? null : unproven.get(key);
        if (due != null && flow != null && !attempt(flow, due) && due == ProfileInference.Patience.LAST_CHANCE) {
            unproven.rest(flow);
        }
        while (unproven.isOverfull()) {
            retire(unproven.oldest());
        }
    }

    private void retire(UnprovenFlow flow) {
        if (flow.sample().isEmpty() || !attempt(flow, ProfileInference.Patience.LAST_CHANCE)) {
            unproven.remove(flow);
        }
    }

    private boolean attempt(UnprovenFlow flow, ProfileInference.Patience patience) {
        FlowKey key = flow.key;
        List<Datagram> clear = flow.decryption.openAll(flow.sample());
        Inference found = inference.infer(clear, patience);
        if (found == null) {
            return false;
        }
        unproven.remove(flow);
        Conversation conversation = findRestarted(clear, found);
        if (conversation == null) {
            conversation = start(flow.sample().get(0), found, flow.decryption);
        } else {
            conversation.decoder.connection.clientAddresses.add(
                    key.one().equals(found.server()) ? key.other() : key.one());
        }
        conversation.keys.add(key);
        routes.put(key, conversation);
        // The first datagram is the connection's whatever it holds, so that routing the sample always makes progress.
        conversation.adopt(flow.sample().get(0));
        conversation.lastSeen = now;
        flow.sample().subList(1, flow.sample().size()).forEach(this::route);
        return true;
    }

    /** The connection that the sample's restart handshake carries on, if it has one. */
    private @Nullable Conversation findRestarted(List<Datagram> sample, Inference found) {
        Restart restart = Restart.in(sample, found);
        int cost = unproven.size() + conversations.size();
        if (restart == null || cost > restartCredit) {
            return null;
        }
        restartCredit -= cost;
        // The connection's first address may itself still be waiting for a decision.
        unproven.forEach(earlier -> {
            if ((earlier.key.one().equals(found.server()) || earlier.key.other().equals(found.server()))
                    && !earlier.sample().isEmpty()
                    && earlier.sample().get(0).number() < sample.get(0).number()
                    && earlier.takeNews()) {
                attempt(earlier, ProfileInference.Patience.HURRIED);
            }
        });
        // Its cookie and its latest numbers may be waiting in a batch.
        offerBatches();
        return restart.findAmong(conversations);
    }

    private Conversation start(Datagram first, Inference found, Decryption decryption) {
        if (conversations.size() >= MAX_CONNECTIONS) {
            evicted++;
            end(conversations.iterator().next());
        }
        Connection connection = new Connection(++connections, first, found, choice, new GuidCache(this::share));
        connection.decryption = decryption;
        Conversation conversation = new Conversation(new ConnectionDecoder(connection, listener));
        conversations.add(conversation);
        listener.connectionStarted(connection);
        return conversation;
    }

    private NetObject share(NetObject object) {
        if (sharedObjects.size() == MAX_SHARED_OBJECTS) {
            sharedObjects.clear();
        }
        return sharedObjects.computeIfAbsent(object, unused -> object);
    }

    private void end(Conversation conversation) {
        offerBatch(conversation);
        if (conversations.remove(conversation)) {
            weight -= conversation.weight;
            conversation.keys.forEach(routes::remove);
            conversation.finish().forEach(this::route);
        }
    }

    private void sweep() {
        lastSweep = now;
        sinceSweep = 0;
        unproven.forEach(flow -> {
            if (now - flow.lastSeen > UNPROVEN_IDLE) {
                retire(flow);
            } else if (flow.isOverdue(now)) {
                attempt(flow, ProfileInference.Patience.HURRIED);
            }
        });
        for (Conversation conversation : List.copyOf(conversations)) {
            if (now - conversation.lastSeen > conversation.idleLimit()) {
                end(conversation);
            }
        }
    }
}

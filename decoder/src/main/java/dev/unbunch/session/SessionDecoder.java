package dev.unbunch.session;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.cipher.Keys;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.infer.Inference;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.infer.ProfileInference;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
    private static final int MAX_UNPROVEN_FLOWS = 65_536;
    private static final int MAX_UNPROVEN_BYTES = 48 << 20;
    private static final int MAX_SHARED_OBJECTS = 1 << 16;

    /** With this many connections their state no longer fits the processor's cache, and batches start to pay. */
    private static final int CROWD = 128;

    private static final int OVERFLOW_MARKS = 1 << 24;

    /** The furthest that batching moves a datagram ahead of or behind those of other connections. */
    public static final int MAX_BATCH = 1 << 15;

    private final ProfileChoice choice;
    private final Keys keys;
    private final SessionListener listener;
    private final ProfileInference inference;
    private final SessionClock clock = new SessionClock();
    private final Map<FlowKey, Conversation> routes = new HashMap<>();
    private final Set<Conversation> conversations = new LinkedHashSet<>();
    private final Map<FlowKey, UnprovenFlow> unproven = new LinkedHashMap<>();
    private final Map<NetObject, NetObject> sharedObjects = new HashMap<>();
    private final Map<FlowKey, CarriedState> carried = new HashMap<>();
    private final Batches batches = new Batches();

    /** By the flow's hash. A flow that shares a mark with another merely overflows as well. */
    private final BitSet overflowed = new BitSet();

    private @Nullable Overflow overflow;
    private boolean batching;
    private long unprovenBytes;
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
        route(datagram);
        if (batches.isDue(conversations.size())) {
            offerBatches();
            batches.clear();
        }
        shed();
        if (overflow != null && conversations.size() >= Overflow.CONNECTIONS && !unproven.isEmpty()) {
            for (Map.Entry<FlowKey, UnprovenFlow> flow : unproven.entrySet()) {
                flow.getValue().sample().forEach(early -> overflows(flow.getKey(), early));
            }
            unproven.clear();
            unprovenBytes = 0;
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
    void expect(CarriedState state) {
        FlowKey key = FlowKey.of(state.client(), state.server());
        if (!routes.containsKey(key) && !unproven.containsKey(key) && carried.size() < MAX_CONNECTIONS) {
            carried.put(key, state);
        }
    }

    /** Decides on every flow that is still open to doubt, and ends every connection. */
    public void finish() {
        overflow = null;
        while (!unproven.isEmpty() || !conversations.isEmpty()) {
            while (!unproven.isEmpty()) {
                retire(unproven.keySet().iterator().next());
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
        if (conversation == null && carried.containsKey(key)) {
            conversation = resume(key, datagram, carried.remove(key));
        }
        if (conversation == null) {
            if (overflow == null || unproven.containsKey(key) || !overflows(key, datagram)) {
                collect(key, datagram);
            }
            return;
        }
        conversation.lastSeen = now;
        if ((batching && conversations.size() >= CROWD) || !conversation.batch.isEmpty()) {
            batches.add(conversation, datagram);
        } else {
            offer(conversation, datagram);
        }
    }

    private boolean overflows(FlowKey key, Datagram datagram) {
        int mark = key.hashCode() & (OVERFLOW_MARKS - 1);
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

    private @Nullable Conversation resume(FlowKey key, Datagram first, CarriedState state) {
        Direction direction =
                first.source().equals(state.server()) ? Direction.SERVER_TO_CLIENT : Direction.CLIENT_TO_SERVER;
        if (PacketCodec.read(first, direction, state.profile()).isHandshake()) {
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
        UnprovenFlow flow = unproven.computeIfAbsent(key, unused -> new UnprovenFlow(keys));
        unprovenBytes -= flow.bytes();
        ProfileInference.Patience due = flow.add(datagram, now);
        unprovenBytes += flow.bytes();
        if (due != null && !attempt(key, flow, due) && due == ProfileInference.Patience.LAST_CHANCE) {
            unprovenBytes -= flow.bytes();
            flow.rest();
        }
        while (unproven.size() > MAX_UNPROVEN_FLOWS || unprovenBytes > MAX_UNPROVEN_BYTES) {
            retire(unproven.keySet().iterator().next());
        }
    }

    private void retire(FlowKey key) {
        UnprovenFlow flow = unproven.get(key);
        if (flow != null && (flow.sample().isEmpty() || !attempt(key, flow, ProfileInference.Patience.LAST_CHANCE))) {
            forget(key, flow);
        }
    }

    private void forget(FlowKey key, UnprovenFlow flow) {
        unproven.remove(key);
        unprovenBytes -= flow.bytes();
    }

    private boolean attempt(FlowKey key, UnprovenFlow flow, ProfileInference.Patience patience) {
        List<Datagram> clear = flow.decryption.openAll(flow.sample());
        Inference found = inference.infer(clear, patience);
        if (found == null) {
            return false;
        }
        forget(key, flow);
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

    /** The connection that a restart handshake carries on: by its cookie, or by its numbers if that was not captured. */
    private @Nullable Conversation findRestarted(List<Datagram> sample, Inference found) {
        boolean restart = false;
        Cookie original = null;
        Datagram firstData = null;
        PacketHeader firstHeader = null;
        for (Datagram datagram : sample) {
            Direction direction =
                    datagram.source().equals(found.server()) ? Direction.SERVER_TO_CLIENT : Direction.CLIENT_TO_SERVER;
            Packet packet = PacketCodec.read(datagram, direction, found.profile());
            if (packet instanceof Packet.Greeting greeting) {
                restart |= greeting.handshake().restart();
                original = original == null && restart ? greeting.handshake().connectionCookie() : original;
            } else if (firstHeader == null) {
                firstData = datagram;
                firstHeader = packet.header();
            }
        }
        if (!restart) {
            return null;
        }
        offerBatches();
        // The connection's first address may itself still be waiting for a decision.
        for (FlowKey key : List.copyOf(unproven.keySet())) {
            UnprovenFlow earlier = unproven.get(key);
            boolean sameServer = key.one().equals(found.server()) || key.other().equals(found.server());
            if (sameServer
                    && earlier != null
                    && !earlier.sample().isEmpty()
                    && earlier.sample().get(0).number() < sample.get(0).number()) {
                attempt(key, earlier, ProfileInference.Patience.HURRIED);
            }
        }
        Conversation byNumbers = null;
        for (Conversation candidate : conversations) {
            if (original != null && original.equals(candidate.cookie())) {
                return candidate;
            }
            if (candidate.cookie() == null
                    && firstData != null
                    && firstHeader != null
                    && candidate.decoder.connection.server().equals(found.server())
                    && candidate.decoder.isContinuedBy(firstData, firstHeader)) {
                byNumbers = candidate;
            }
        }
        return byNumbers;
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
        for (FlowKey key : List.copyOf(unproven.keySet())) {
            UnprovenFlow flow = unproven.get(key);
            if (flow != null && now - flow.lastSeen > UNPROVEN_IDLE) {
                retire(key);
            } else if (flow != null && flow.isOverdue(now)) {
                attempt(key, flow, ProfileInference.Patience.HURRIED);
            }
        }
        for (Conversation conversation : List.copyOf(conversations)) {
            if (now - conversation.lastSeen > conversation.idleLimit()) {
                end(conversation);
            }
        }
    }
}

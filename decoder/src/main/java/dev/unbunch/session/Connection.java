package dev.unbunch.session;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.Spawn;
import dev.unbunch.api.Internal;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.infer.Inference;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.infer.ProfileTracker;
import dev.unbunch.infer.Versions;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.obstacle.OpaquePackets;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.Provenance;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is known of one connection so far. The decoder keeps it current; listeners only read it. */
public final class Connection {
    private static final int MAX_SPAWNED = 1 << 14;

    /** One direction's counts inside the window, and the way to add to them and to the whole at once. */
    private record WindowCounts(Counts inside, Counts both) {
        static WindowCounts beside(Counts whole) {
            Counts inside = new Counts();
            return new WindowCounts(inside, whole.alsoAddingTo(inside));
        }
    }

    private final int id;
    private final Endpoint server;
    private final boolean guessed;
    private final long startTime;
    private final long firstPacket;
    private final Counts fromClient = new Counts();
    private final Counts fromServer = new Counts();
    private Window window = Window.WHOLE;
    private @Nullable WindowCounts clientInWindow;
    private @Nullable WindowCounts serverInWindow;
    private final Login login = new Login();
    private final Timing timing = new Timing();
    private final Gaps gaps = new Gaps();
    private final ClassNotes classNotes = new ClassNotes();
    private final TapFaults tapFaults = new TapFaults();
    private final OpaquePackets opaquePackets = new OpaquePackets();
    private final GuidCache objects;
    private final ProfileTracker tracker;
    private final List<Endpoint> clientAddresses = new ArrayList<>(1);
    private final Decryption decryption;
    private long endTime;
    private @Nullable DemoHeader recording;
    private @Nullable Damage firstUnfit;
    private @Nullable Map<Long, String> spawnedClasses;
    private int actors;
    private @Nullable IrisLayout irisLayout;
    private boolean irisObjectSizes;
    private @Nullable Direction closedBy;
    private @Nullable CloseReason channelCloseReason;
    private boolean closeMayAnswer;
    private long closeTime;

    @Internal
    public Connection(
            int id,
            Datagram first,
            Inference inference,
            ProfileChoice choice,
            GuidCache objects,
            Decryption decryption) {
        this.decryption = decryption;
        this.id = id;
        this.objects = objects;
        server = inference.server();
        guessed = inference.guessed();
        startTime = first.time();
        endTime = startTime;
        firstPacket = first.number();
        tracker = new ProfileTracker(inference, choice);
        clientAddresses.add(first.source().equals(server) ? first.destination() : first.source());
    }

    /** Counts the session's connections from 1, in the order in which they were recognised. */
    public int id() {
        return id;
    }

    /** The client's first address. */
    public Endpoint client() {
        return clientAddresses.get(0);
    }

    /** Every address of the client; a restart handshake adds one. */
    public List<Endpoint> clientAddresses() {
        return List.copyOf(clientAddresses);
    }

    public Endpoint server() {
        return server;
    }

    /** Whether the choice of server, or that encrypted traffic is Unreal at all, is a guess. */
    public boolean isGuessed() {
        return guessed;
    }

    /** Nanoseconds since the Unix epoch. */
    public long startTime() {
        return startTime;
    }

    /** The time of the latest packet. */
    public long endTime() {
        return endTime;
    }

    public long firstPacket() {
        return firstPacket;
    }

    /** What its encrypted or compressed packets show of the layer that hides them. */
    @Internal
    public OpaquePackets opaquePackets() {
        return opaquePackets;
    }

    /** The profile in use. Inference may still sharpen it. */
    public Profile profile() {
        return tracker.profile();
    }

    /** Whether it is the connection of a recording, which has no addresses, handshake or login. */
    public boolean isRecording() {
        return profile().has(Gate.INTERNAL_ACK);
    }

    /** The first block that contradicted its schema. The damage's layer is the block's class. */
    public @Nullable Damage firstUnfit() {
        return firstUnfit;
    }

    /** An actor's class, or a placed actor's name without its number, or else its Iris protocol id; null if none is known. */
    public @Nullable String labelOf(Actor actor) {
        NetObject object = actor.className() == null ? objects.get(actor.namingGuid()) : null;
        return object != null
                ? object.stem()
                : actor.className() != null || actor.protocolId() == null
                        ? actor.className()
                        : "(protocol " + actor.protocolId() + ")";
    }

    /** How long an actor's channel has been open, in seconds, without holes in the capture and silences. */
    public double secondsOpen(Actor actor) {
        Arrival close = actor.closedAt();
        return secondsCounted(actor.start().time(), close == null ? endTime : close.time());
    }

    /** Its seconds in the window, without gaps. */
    @Internal
    public double secondsCounted() {
        return secondsCounted(startTime, endTime);
    }

    private double secondsCounted(long from, long to) {
        return gaps.observed(window.clip(from), window.clip(to)) / 1e9;
    }

    @Internal
    public Window window() {
        return window;
    }

    /** Narrows what is counted. It must be called before the first packet. */
    @Internal
    public void countWithin(Window narrower) {
        window = narrower;
        clientInWindow = WindowCounts.beside(fromClient);
        serverInWindow = WindowCounts.beside(fromServer);
    }

    /** Whether it was open at some time in its window. */
    @Internal
    public boolean isInWindow() {
        return window.overlaps(startTime, endTime);
    }

    /** Whether an actor's channel was open at some time in the window. */
    @Internal
    public boolean isInWindow(Actor actor) {
        Arrival close = actor.closedAt();
        return actor.bunches() > 0 || window.overlaps(actor.start().time(), close == null ? endTime : close.time());
    }

    /** Remembers a spawned actor's class for {@link #nameOf}. */
    @Internal
    public void noteSpawned(Actor actor) {
        Spawn spawn = actor.spawn();
        if (spawnedClasses == null) {
            spawnedClasses = new LinkedHashMap<>(16, 0.75f, true);
        }
        if (spawn != null
                && actor.className() != null
                && spawnedClasses.put(spawn.actor(), actor.className()) == null
                && spawnedClasses.size() > MAX_SPAWNED) {
            spawnedClasses.remove(spawnedClasses.keySet().iterator().next());
        }
    }

    /** An object's path; for a spawned actor, which has none, its class and GUID as {@code Class#14}. */
    @Internal
    public String nameOf(long guid) {
        String path = guid == 0 ? "None" : objects.path(guid);
        return path != null
                ? path
                : (spawnedClasses == null ? "" : spawnedClasses.getOrDefault(guid, "")) + "#"
                        + Long.toUnsignedString(guid);
    }

    /** The header of its recording, or null in a capture. */
    public @Nullable DemoHeader recording() {
        return recording;
    }

    /** The profile on the network. A recording has one only if unbunch made it. */
    public @Nullable Profile wireProfile() {
        if (recording == null) {
            return profile();
        }
        Provenance provenance = recording.provenance();
        return provenance == null ? null : provenance.wire();
    }

    /** The engine versions that the bytes allow. */
    public Versions versions() {
        return tracker.versions();
    }

    public Counts counts(Direction direction) {
        return direction.fromServer() ? fromServer : fromClient;
    }

    /** The counts to which what happened at a time is added. */
    @Internal
    public Counts counts(Direction direction, long time) {
        WindowCounts split = direction.fromServer() ? serverInWindow : clientInWindow;
        return split != null && window.contains(time) ? split.both : counts(direction);
    }

    @Internal
    public Counts counts(Arrival arrival) {
        return counts(arrival.direction(), arrival.time());
    }

    @Internal
    public Counts countsInWindow(Direction direction) {
        WindowCounts split = direction.fromServer() ? serverInWindow : clientInWindow;
        return split == null ? counts(direction) : split.inside;
    }

    /** The count of both directions together. */
    public long total(Counter counter) {
        return fromClient.get(counter) + fromServer.get(counter);
    }

    public Decryption decryption() {
        return decryption;
    }

    @Internal
    public Gaps gaps() {
        return gaps;
    }

    @Internal
    public TapFaults tapFaults() {
        return tapFaults;
    }

    public Timing timing() {
        return timing;
    }

    public Login login() {
        return login;
    }

    public GuidCache objects() {
        return objects;
    }

    /**
     * As {@link #closedBy}, but null also where the capture lacks the peer's last packets, so that the close may be an
     * answer.
     */
    @Internal
    public @Nullable Direction knownCloser() {
        boolean known = closedBy == null
                || isRecording()
                || (counts(closedBy.reverse()).get(Counter.DATA_PACKETS) > 0
                        && !(closeMayAnswer && lacksPackets(closedBy.reverse())))
                || (login.endedBy() != null
                        && (login.failure() != null || !login.closeResults().mayAnswerPeer()));
        return known ? closedBy : null;
    }

    /** One ack after a hole is too little to give the packets in it a verdict. */
    private boolean lacksPackets(Direction direction) {
        return counts(direction).get(Counter.MISSED_PACKETS) + counts(direction).get(Counter.UNCAPTURED_PACKETS) > 0;
    }

    /** Once the control channel is closed: the end that first gave a reason, or else the first to close it. */
    public @Nullable Direction closedBy() {
        return closedBy;
    }

    /** Whether it ended in its window. */
    @Internal
    public boolean closesInWindow() {
        return window.contains(closedBy == null ? endTime : closeTime);
    }

    /** The text of a CloseReason or Failure message, or else the reason with which the control channel closed. */
    public @Nullable String closeReason() {
        String stated = login.farewell().text();
        return stated != null || channelCloseReason == null ? stated : channelCloseReason.toString();
    }

    /**
     * The releases that the bytes allow, such as {@code 5.3}. The engine's own classes can tell more than the versions
     * do, and its own recordings state their release.
     */
    public String engine() {
        if (recording != null
                && recording.provenance() == null
                && !recording.engine().isEmpty()) {
            return recording.engine().replaceFirst("\\.\\d+$", "");
        }
        return tracker.engine();
    }

    @Internal
    public ClassNotes classNotes() {
        return classNotes;
    }

    @Internal
    public int nextActorId() {
        return ++actors;
    }

    /** Null without Iris, and for Iris of an unknown version. */
    @Internal
    public @Nullable IrisLayout irisLayout() {
        return irisLayout;
    }

    /** Whether the server gives each object in an Iris batch a size. */
    @Internal
    public boolean hasIrisObjectSizes() {
        return irisObjectSizes;
    }

    @Internal
    public void noteIris(@Nullable IrisLayout layout, boolean objectSizes) {
        irisLayout = layout;
        irisObjectSizes |= objectSizes;
    }

    @Internal
    public ProfileTracker tracker() {
        return tracker;
    }

    @Internal
    public void addClientAddress(Endpoint address) {
        clientAddresses.add(address);
    }

    @Internal
    public void noteTime(long time) {
        endTime = Math.max(endTime, time);
    }

    /** The close that is about to be read acknowledges a packet that the capture lacks, which may be the peer's close. */
    @Internal
    public void noteCloseMayAnswer() {
        closeMayAnswer |= closedBy == null;
    }

    /** The first close of the control channel is the one that counts. */
    @Internal
    public void noteClose(Direction direction, CloseReason reason) {
        if (closedBy == null) {
            closeTime = endTime;
            closedBy = Objects.requireNonNullElse(login.endedBy(), direction);
            channelCloseReason = reason;
        }
    }

    @Internal
    public void noteUnfit(Damage damage) {
        firstUnfit = firstUnfit == null ? damage : firstUnfit;
        classNotes.noteUnfit(damage.layer());
    }

    void noteRecording(DemoHeader header) {
        recording = header;
        login.restore("", header.map());
    }
}

package dev.unbunch.redact;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.ExportSection;
import dev.unbunch.bits.BitCanvas;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.bits.StringSearch;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Login;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What takes the place of each bunch's content in the copy. It listens to a decoding of the session, and then knows a
 * content by its fingerprint, so that resends and duplicates change alike. What it has not seen whole is blanked.
 */
final class CleanBunches implements SessionListener {
    /** Small numbers often look like a shorter string. Those in values that were read are found by their place. */
    private static final int SHORTEST_STRING = 4;

    private final Redaction.Options options;
    private final Replacements replacements;
    private final ControlScrubber scrubber;
    private final Pseudonyms pseudonyms;
    private final Map<Long, Bits> control = new HashMap<>();

    /** For an actor's bunch, the offset and the length of each block's payload in turn. */
    private final Map<Long, int[]> blocks = new HashMap<>();

    private final Map<Long, UnreadRuns> unread = new HashMap<>();

    /** Fragments of bunches that became whole. One that changes only by the replacements has no bits here. */
    private final Map<Long, Bits> fragments = new HashMap<>();

    /** What was sent before Join. It is treated strictly, since a game may add to its login on any channel. */
    private final Set<Long> early = new HashSet<>();

    /** By connection, the number of the client's last packet before Join. */
    private final Map<Integer, Long> lastEarly = new HashMap<>();

    /** Bunches and fragments that were never delivered. */
    long undelivered;

    long blankedEarly;

    /** It must listen to the same decoding. */
    final CleanIris iris;

    CleanBunches(
            Redaction.Options options, Replacements replacements, ControlScrubber scrubber, Pseudonyms pseudonyms) {
        this.options = options;
        this.replacements = replacements;
        this.scrubber = scrubber;
        this.pseudonyms = pseudonyms;
        iris = new CleanIris(options.strict(), replacements, this::undelivered);
    }

    static boolean isBeforeJoin(Connection connection) {
        Login.Outcome outcome = connection.login().result();
        return !connection.isRecording() && outcome != Login.Outcome.JOINED && outcome != Login.Outcome.NOT_CAPTURED;
    }

    /** A bunch's payload without its exports; all of it if those cannot be read. */
    static Bits content(Bunch bunch) {
        if (!bunch.is(Bunch.HAS_EXPORTS)) {
            return bunch.payload();
        }
        try {
            BitReader in = new BitReader(bunch.payload());
            ExportSection.read(in, bunch);
            return in.rest();
        } catch (WireException e) {
            return bunch.payload();
        }
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        if (!event.direction().fromServer() && event.order() == PacketEvent.Order.NEWEST && isBeforeJoin(connection)) {
            lastEarly.put(connection.id(), event.sequence());
        }
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        if (bunch.channel() == ChannelType.CONTROL_INDEX
                && !control.containsKey(content(bunch).fingerprint())) {
            scrubber.learnStrings(bunch.isPartial() ? Bits.EMPTY : bunch.payload());
        }
        // A server that opens an actor has seen Join, even if the capture has not, unless it is a beacon's.
        boolean beforeJoin = packet.direction().fromServer()
                ? isBeforeJoin(connection)
                        && (type != ChannelType.ACTOR || connection.login().result() == Login.Outcome.BEACON)
                : isBeforeJoin(connection)
                        || packet.sequence() <= lastEarly.getOrDefault(connection.id(), Long.MIN_VALUE);
        if (beforeJoin) {
            // The server's exports name the game's own assets.
            Bits sent = packet.direction().fromServer() ? content(bunch) : bunch.payload();
            if (!sent.isEmpty()) {
                early.add(sent.fingerprint());
            }
            if (bunch.channelName() instanceof Name.Spelled name && ChannelType.of(name) == ChannelType.OTHER) {
                pseudonyms.of(name.text());
            }
        }
    }

    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        control.computeIfAbsent(
                bunch.payload().fingerprint(),
                unused -> scrubber.scrub(bunch.payload(), arrival.direction(), connection.profile()));
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        if (content != null && (options.strict() || isBeforeJoin(connection))) {
            blocks.put(
                    bunch.payload().fingerprint(),
                    content.blocks().stream()
                            .map(ContentBlock::payload)
                            .filter(payload -> !payload.isEmpty())
                            .flatMapToInt(payload -> IntStream.of(payload.offsetIn(bunch.payload()), payload.length()))
                            .toArray());
        }
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        if (options.strict() || isBeforeJoin(connection)) {
            unread.merge(update.payload().fingerprint(), UnreadRuns.of(update), UnreadRuns::deeper);
        }
    }

    private static long key(Bunch fragment) {
        return 31 * fragment.payload().fingerprint()
                + ((long) fragment.channel() << 32)
                + ((long) fragment.sequence() << 16)
                + fragment.flags();
    }

    /** Takes the fragments of one whole bunch, in order. */
    void noteWhole(List<Bunch> chain) {
        BitWriter joined = new BitWriter();
        chain.forEach(fragment -> joined.bits(content(fragment)));
        Bits whole = joined.toBits();
        boolean strict = options.strict() || chain.stream().anyMatch(this::isEarly);
        Bits clean = clean(chain.get(0).channel(), whole, strict);
        int at = 0;
        for (Bunch fragment : chain) {
            Bits sent = content(fragment);
            Bits piece = clean.slice(at, sent.length());
            at += sent.length();
            // Two bunches may share a fragment and differ in what is secret in it. Then none of it is kept.
            fragments.merge(
                    key(fragment),
                    piece.equals(sent) ? Bits.EMPTY : piece.copy(),
                    (one, other) -> one.equals(other) || other.isEmpty()
                            ? one
                            : one.isEmpty() ? other : BitCanvas.zeros(one.length()));
        }
    }

    private boolean isEarly(Bunch bunch) {
        return !early.isEmpty()
                && (early.contains(bunch.payload().fingerprint())
                        || early.contains(content(bunch).fingerprint()));
    }

    /** Overwrites a bunch that was read from the canvas's original. The replacements have been applied there already. */
    void scrub(Bunch bunch, BitCanvas canvas) {
        Bits content = content(bunch);
        if (bunch.is(Bunch.HAS_EXPORTS)
                && (bunch.channel() == ChannelType.CONTROL_INDEX
                        || early.contains(bunch.payload().fingerprint()))) {
            hideStrings(bunch.payload(), canvas);
        }
        if (content.isEmpty()) {
            return;
        }
        boolean strict = options.strict() || isEarly(bunch);
        Bits batches = iris.clean(content, isEarly(bunch));
        if (batches != null) {
            canvas.put(content, batches);
        } else if (bunch.isPartial()) {
            Bits piece = fragments.get(key(bunch));
            if (piece == null || !piece.isEmpty()) {
                canvas.put(content, piece == null ? undelivered(content) : piece);
            }
        } else if (strict || bunch.channel() == ChannelType.CONTROL_INDEX) {
            canvas.put(content, clean(bunch.channel(), content, strict));
        }
    }

    private Bits clean(int channel, Bits whole, boolean strict) {
        if (channel == ChannelType.CONTROL_INDEX) {
            Bits scrubbed = control.get(whole.fingerprint());
            return scrubbed == null ? undelivered(whole) : replacements.apply(scrubbed);
        } else if (!strict) {
            return replacements.apply(whole);
        }
        blankedEarly += options.strict() ? 0 : 1;
        int[] places = blocks.get(whole.fingerprint());
        if (places == null) {
            return BitCanvas.zeros(whole.length());
        }
        BitCanvas canvas = new BitCanvas(whole).put(whole, replacements.apply(whole));
        for (int i = 0; i < places.length; i += 2) {
            Bits block = whole.slice(places[i], places[i + 1]);
            hideStrings(block, canvas);
            UnreadRuns runs = unread.get(block.fingerprint());
            if (runs == null) {
                canvas.blank(block);
            } else {
                runs.blank(block, canvas);
            }
        }
        return canvas.toBits();
    }

    private Bits undelivered(Bits content) {
        undelivered++;
        return options.keepUnreadable() ? replacements.apply(content) : BitCanvas.zeros(content.length());
    }

    private static void hideStrings(Bits bits, BitCanvas canvas) {
        StringSearch.locate(bits).stream()
                .filter(found -> found.text().length() >= SHORTEST_STRING)
                .forEach(found ->
                        canvas.put(found.characters(), "x".repeat(found.text().length())));
    }
}

package dev.unbunch.summary;

import dev.unbunch.cipher.Keys;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.ip.FrameCounts;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.net.Direction;
import dev.unbunch.obstacle.Obstacle;
import dev.unbunch.platform.Platform;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Fallback;
import dev.unbunch.session.Login;
import dev.unbunch.source.CaptureAdvice;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Adds to a summary what limits the result, and what to do about it. Each kind is said once, however often it holds. */
final class Warnings {
    private static final int MAX_KEY_FAULTS = 5;

    /** The characters of a list of classes. */
    private static final int MAX_NAMES = 300;

    /** Fewer may just be the last losses before the capture ended. */
    private static final int MANY_ABSENT = 32;

    private final Summary summary;

    Warnings(Summary summary) {
        this.summary = summary;
    }

    void aboutCapture(FrameCounts frames, CaptureAdvice advice, long evicted, Keys keys) {
        if (summary.connections().isEmpty()) {
            add("no Unreal traffic was found; the capture holds " + contents(frames) + nextStep(frames, advice, keys));
        }
        LinkWarnings.of(frames, advice, !summary.connections().isEmpty()).forEach(this::add);
        if (summary.total("capture_drops") > 0) {
            add("the capturing program reports " + Units.count(summary.total("capture_drops"), "dropped packet") + "; "
                    + advice.fewerDrops());
        }
        if (summary.total("connections") > summary.connections().size()) {
            add("of " + Units.count(summary.total("connections"), "connection") + ", the first "
                    + Units.count(summary.connections().size())
                    + " are listed and diagnosed; the totals and the tables hold all");
        }
        if (evicted > 0) {
            add(Units.count(evicted, "connection")
                    + " ended early to stay within memory, and any later packets count as new ones; give Java more, as in "
                    + Platform.CURRENT.javaOption("-Xmx4g"));
        }
    }

    /** What to try where datagrams were found, and nothing is known to hide them. */
    private String nextStep(FrameCounts frames, CaptureAdvice advice, Keys keys) {
        if (frames.udp() == 0 || summary.obstacles().stream().anyMatch(ObstacleSummary::certain)) {
            return "";
        } else if (frames.cutDatagrams() > 0) {
            return "; the snap length cut " + Units.count(frames.cutDatagrams(), "datagram")
                    + ", which may be the game's; " + advice.wholePackets();
        } else if (!keys.isEmpty()) {
            return "; if those are encrypted, each key given is a wrong key";
        }
        return summary.obstacles().isEmpty() && frames.obstacles().isEmpty()
                ? "; if those are the game's, capture from before the player joins, since a few packets are known only with the right --profile, and compressed or encrypted ones often only by their handshake"
                : "";
    }

    private static String contents(FrameCounts frames) {
        StringJoiner parts =
                new StringJoiner(", ").setEmptyValue(frames.packets() == 0 ? "no packets" : "no whole datagram");
        long[] counts = {
            frames.udp(), frames.tcp(), frames.otherIp(), frames.notIp(), frames.unknownLink() + frames.malformed()
        };
        String[] kinds = {"other UDP datagram", "TCP packet", "other IP packet", "non-IP frame", "unreadable frame"};
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0) {
                parts.add(Units.count(counts[i], kinds[i]));
            }
        }
        return parts.toString();
    }

    void aboutWindow(Summary part) {
        if (part.connections().isEmpty() && !summary.connections().isEmpty()) {
            add((Objects.requireNonNull(part.window()).withoutJoin()
                            ? "no connection is past its join"
                            : "no connection is open")
                    + " in the window (" + part.window() + "); the session lasts "
                    + Units.duration(summary.sessions().get(0).duration()));
        }
    }

    void aboutConnections(CaptureAdvice advice) {
        if (summary.total(Counter.CUT_PACKETS) > 0) {
            add(Units.count(summary.total(Counter.CUT_PACKETS), "packet") + " cut by the snap length and not decoded; "
                    + advice.wholePackets());
        }
        long missed = 0;
        long oneSided = 0;
        long unexplained = 0;
        for (Direction direction : Direction.values()) {
            about(
                    connection -> connection.packets(direction) == 0 && connection.total(Counter.DATA_PACKETS) > 0,
                    "one direction is missing, as nothing from the " + direction.sender()
                            + " was captured, so who closed first is unknown; " + advice.bothDirections());
            for (ConnectionSummary connection : summary.connections()) {
                missed += connection.packets(direction) == 0 ? 0 : connection.count(direction, Counter.MISSED_PACKETS);
                oneSided += connection.packets(direction.reverse()) == 0
                        ? connection.count(direction, Counter.UNCAPTURED_PACKETS)
                        : 0;
                unexplained += connection.packets(direction) == 0
                        ? 0
                        : connection.count(direction, Counter.UNEXPLAINED_PACKETS);
            }
        }
        // With no acks, a break in the capture cannot be told from one in the network.
        long uncaptured = summary.total(Counter.UNCAPTURED_PACKETS) - oneSided;
        if (uncaptured > 0) {
            add("the capture missed " + Units.count(uncaptured, "packet")
                    + (uncaptured == missed ? " that did reach the other end" : "") + "; this is not network loss");
        }
        unexplained = Math.max(oneSided, unexplained - (uncaptured - missed));
        if (unexplained >= MANY_ABSENT) {
            add("the capture lacks " + Units.count(unexplained, "packet")
                    + ", and also the acks that would tell whether the network lost them");
        }
        if (summary.total(Counter.SKIPPED_BUNCHES) > 0) {
            add("decoding went on without " + Units.count(summary.total(Counter.SKIPPED_BUNCHES), "reliable bunch")
                    + " that the capture lacks; some actors or paths may be unknown");
        }
        about(
                connection -> connection.login() == Login.Outcome.NOT_CAPTURED
                        && connection.total(Counter.UNKNOWN_ACTORS) > 0,
                "the capture starts mid-session, so the classes of actors that were already replicating are unknown; start capturing before the player joins");
        about(
                connection -> connection.obstacle() == Obstacle.UNKNOWN
                        && connection.keyFault() == null
                        && connection.cipher() == null,
                "packets are encrypted or compressed, so only their timing and size are known; --keys decrypts AES");
        about(
                connection -> connection.obstacle() != null
                        && connection.obstacle().mayYieldToKeys()
                        && connection.cipher() != null,
                "the key is right, but some packets are damaged or also compressed, so only their timing and size are known");
        boolean hasUnknownLayer = summary.obstacles().stream().anyMatch(one -> one.kind() == Obstacle.UNKNOWN);
        summary.connections().stream()
                .map(ConnectionSummary::keyFault)
                .filter(Objects::nonNull)
                .distinct()
                .limit(MAX_KEY_FAULTS)
                .forEach(fault -> about(
                        connection -> fault.equals(connection.keyFault()),
                        fault + "; check the key file"
                                + (hasUnknownLayer ? ", unless the game uses DTLS or compression alone" : "")));
        about(ConnectionSummary::guessed, "which end is the server is a guess");
        about(
                connection -> connection.irisLayout() == null
                        && connection.total(Counter.IRIS_BUNCHES) > connection.total(Counter.IRIS_EXACT_BUNCHES),
                "replication uses Iris of an unknown version, whose bunches are counted but not decoded; the layouts of 5.4 to 5.6 are known, and -UseIrisReplication=0 on both ends gives actor channels for one run");
        about(
                connection -> connection.irisLayout() != null
                        && !connection.irisLayout().equals(IrisLayout.V5_6.toString()),
                "this layout of Iris is known from the engine's source alone, and has met no real game's bytes");
    }

    /** Those with a name. Where keys were given, the warnings about them say more. */
    void aboutObstacles() {
        for (ObstacleSummary obstacle : summary.obstacles()) {
            if (obstacle.flows() > 0) {
                add("the capture holds " + Units.count(obstacle.flows(), "flow") + " of " + obstacle.name()
                        + "; if that is the game, " + obstacle.remedy());
            } else if (obstacle.kind() != Obstacle.UNKNOWN) {
                boolean keysMatter = obstacle.kind().mayYieldToKeys();
                about(
                        connection -> connection.obstacle() == obstacle.kind()
                                && connection.keyFault() == null
                                && (connection.cipher() == null || !keysMatter),
                        "only the timing and size of packets are known; their content is hidden by " + obstacle.name()
                                + "; " + obstacle.remedy());
            }
        }
    }

    void aboutDamage(@Nullable Damage packet, @Nullable Damage bunch, ProfileChoice choice) {
        if (packet != null) {
            add(Units.count(summary.total(Counter.DAMAGED_PACKETS), "damaged packet") + "; the first is "
                    + place(packet));
        }
        if (bunch != null) {
            add(Units.count(summary.total(Counter.DAMAGED_BUNCHES), "bunch") + " could not be read; the first is in "
                    + place(bunch));
        }
        about(
                connection -> connection.total(Counter.DAMAGED_PACKETS) * 4 > connection.total(Counter.DATA_PACKETS)
                        && connection.total(Counter.DAMAGED_PACKETS) > 1,
                choice instanceof ProfileChoice.Infer
                        ? "many packets do not decode, so the game may encrypt them or change the format"
                        : "many packets do not fit the given version; leave out --engine or --profile to have it inferred");
    }

    void aboutSchema(@Nullable Damage first, Misfits misfits) {
        if (!misfits.undeclaredClasses.isEmpty()) {
            add("the project lacks classes that the server spawned, so it may be another game's or lack a plugin: "
                    + Escapes.clip(String.join(", ", misfits.undeclaredClasses), MAX_NAMES));
        }
        misfits.moveRoles.forEach((key, fit) -> {
            String fault = switch (fit) {
                case NEVER_CALLED ->
                    "was never called in the direction of its kind; 'top rpcs' in the shell lists the calls";
                case NO_TIME -> "has no time where the schema says";
                case NO_LOCATION -> "has no location where the schema says";
                case QUOTES_NO_MOVE -> "never carries the timestamp of one of the client's moves";
                case READ -> null;
            };
            if (fault != null) {
                add("the schema's movement RPC " + key + " " + fault);
            }
        });
        if (misfits.noCorrectionRole && summary.total(Counter.CORRECTIONS) == 0) {
            add("the schema's moves name no correction, so the game may send corrections that are not counted");
        }
        if (misfits.tagListRefuted) {
            add(
                    "the list of gameplay tags does not fit the indexes that were sent, so tags stay numbers; give the whole list of the same build");
        }
        if (first != null) {
            add("the schema does not fit " + Units.count(summary.total(Counter.UNFIT_BLOCKS), "content block") + " of "
                    + Escapes.clip(String.join(", ", misfits.unfitClasses), MAX_NAMES)
                    + ", so it may be of another build; those get no names or values, and the first is of "
                    + first.layer()
                    + " in " + place(first) + "; 'unbunch schema check' lists each class");
        }
    }

    void aboutFallbacks(Collection<Fallback> fallbacks, ProfileChoice choice) {
        if (!fallbacks.isEmpty()) {
            add((choice instanceof ProfileChoice.Infer ? "the game" : "the given version may be wrong, or the game")
                    + " may have edited the engine, so fewer properties and RPCs have names: "
                    + fallbacks.stream()
                            .map(fallback -> fallback.object() + " does not fit the stock " + fallback.stockClass()
                                    + " (packet " + fallback.packetNumber() + ": " + fallback.reason() + ") and is "
                                    + (fallback.readAs() == null ? "not decoded" : "decoded as " + fallback.readAs()))
                            .collect(Collectors.joining("; ")));
        }
    }

    private static String place(Damage damage) {
        return "packet " + damage.arrival().number() + (damage.channel() < 0 ? "" : ", channel " + damage.channel())
                + (damage.bitOffset() < 0 ? "" : ", bit " + damage.bitOffset()) + ": " + damage.reason();
    }

    private void about(Predicate<ConnectionSummary> affected, String warning) {
        List<ConnectionSummary> connections =
                summary.connections().stream().filter(affected).toList();
        if (connections.size() == 1) {
            add("connection " + connections.get(0).connectionId() + ": " + warning);
        } else if (connections.size() > 1) {
            add(Units.count(connections.size(), "connection") + ": " + warning);
        }
    }

    private void add(String warning) {
        summary.warnings().add(warning);
    }
}

package dev.unbunch.rerun;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one recorded client did, ready to be done again. Any number of clients can share it. */
public final class ClientScript {
    /** A block of a client's bunch, those of its calls that hold something to rewrite, and why others cannot be. */
    record Part(ContentBlock block, List<RewritableCall> calls, List<AsRecorded> kept) {}

    /**
     * One bunch.
     *
     * @param actor the recorded GUID of its actor; 0 for a control message, and for an actor that is not known
     * @param parts its blocks; empty for a control message, and for a bunch that cannot be read
     */
    record Step(long actor, Bunch bunch, List<Part> parts) {
        /** Whether it needs more than a channel. */
        boolean rewrites() {
            return parts.stream()
                    .anyMatch(part -> !part.calls.isEmpty() || part.block.target() != ContentBlock.Target.ACTOR);
        }

        List<AsRecorded> kept() {
            boolean unread = parts.isEmpty()
                    && bunch.channel() != ChannelType.CONTROL_INDEX
                    && !bunch.payload().isEmpty();
            return unread
                    ? List.of(AsRecorded.UNKNOWN_CALL)
                    : parts.stream().flatMap(part -> part.kept.stream()).toList();
        }

        long moves() {
            return parts.stream()
                    .flatMap(part -> part.calls.stream())
                    .filter(call -> call.clock() != null)
                    .count();
        }
    }

    /** Thrown for a connection that cannot be rerun. The message continues a sentence about it. */
    public static final class UnusableException extends Exception {
        private static final long serialVersionUID = 1L;

        UnusableException(String why) {
            super(why);
        }
    }

    final DriverSettings settings;
    final Classes classes;
    final Steps steps;
    final Map<Long, Identity> identities;
    final Set<String> archetypes = new HashSet<>();
    final long length;
    final boolean hadActors;
    final boolean answersCloses;
    final String closeReason;

    private final long startTime;
    private final ControlMessage login;

    ClientScript(
            ScriptReader reader,
            Connection connection,
            DriverSettings settings,
            Classes classes,
            ControlMessage login) {
        this.settings = settings;
        this.classes = classes;
        this.login = login;
        startTime = connection.startTime();
        steps = reader.steps;
        identities = reader.identities;
        identities.values().forEach(this::noteArchetypes);
        length = Math.max(connection.endTime() - reader.origin, steps.size() == 0 ? 0 : steps.time(steps.size() - 1));
        hadActors = connection.total(Counter.ACTOR_OPENS) > 0;
        answersCloses = reader.answersCloses;
        closeReason = connection.closedBy() == Direction.CLIENT_TO_SERVER
                ? Objects.toString(connection.closeReason(), "Disconnect")
                : "Disconnect";
    }

    private void noteArchetypes(@Nullable Identity identity) {
        if (identity instanceof Identity.Spawned actor) {
            archetypes.add(actor.archetype());
        } else if (identity instanceof Identity.Subobject part) {
            // A placed actor has no archetype.
            archetypes.add("");
            noteArchetypes(part.actor());
        } else if (identity instanceof Identity.Named named) {
            noteArchetypes(named.outer());
        }
    }

    /** When the recorded connection began. */
    public long startTime() {
        return startTime;
    }

    /** The recorded Login. */
    public ControlMessage login() {
        return login;
    }

    public int checksum() {
        return settings.checksum();
    }
}

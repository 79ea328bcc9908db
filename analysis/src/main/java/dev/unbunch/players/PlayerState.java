package dev.unbunch.players;

import dev.unbunch.session.Actor;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.value.Value;
import org.jspecify.annotations.Nullable;

/** One player as a connection knows them, however often the channel of their player state opens. */
public final class PlayerState {
    private static final int MAX_NAME = 256;

    private final Actor actor;
    private @Nullable String firstName;
    private @Nullable String name;
    private @Nullable Boolean bot;

    PlayerState(Actor actor) {
        this.actor = actor;
    }

    /** The first life of its channel. */
    public Actor actor() {
        return actor;
    }

    /** The latest name, as it was sent. */
    public @Nullable String name() {
        return name;
    }

    @Nullable
    String firstName() {
        return firstName;
    }

    /** Null if the flag may have been sent unseen. */
    public @Nullable Boolean isBot() {
        // False is the default and is not sent. The flag comes before the name, so whoever read the name would have
        // read it.
        return (bot == null && name != null && actor.wasOpeningSeen()) ? Boolean.FALSE : bot;
    }

    void update(ObjectUpdate update) {
        for (MemberValue property : update.reading().properties()) {
            if (property.value() instanceof Value.Text text
                    && !text.value().isEmpty()
                    && ("PlayerNamePrivate".equals(property.name()) || "PlayerName".equals(property.name()))) {
                name = text.value().substring(0, Math.min(MAX_NAME, text.value().length()));
                firstName = firstName == null ? name : firstName;
            } else if (property.value() instanceof Value.Bool flag && "bIsABot".equals(property.name())) {
                bot = flag.value();
            }
        }
    }
}

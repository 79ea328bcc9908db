package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.CppMember.Replication;
import java.util.List;

/** A macro such as {@code UPROPERTY}, with its brackets. They are {@link Token#END} if they are missing. */
record Marker(Token word, Token brackets) {
    /** Only the first word of a specifier counts, so that {@code Category = Server} makes no RPC. */
    boolean has(String specifier) {
        return Tokens.split(brackets.inner(), ",").stream()
                .anyMatch(part -> part.get(0).text().equalsIgnoreCase(specifier));
    }

    Replication replication() {
        if (has("Replicated") || has("ReplicatedUsing")) {
            return Replication.REPLICATED;
        }
        return has("NotReplicated") ? Replication.NOT_REPLICATED : Replication.UNSTATED;
    }

    boolean undecided(Guard around) {
        return Tokens.undecided(List.of(word), around) || Tokens.undecided(brackets.inner(), around);
    }
}

package dev.unbunch.session;

import dev.unbunch.control.CloseResults;
import dev.unbunch.net.Direction;
import org.jspecify.annotations.Nullable;

/** What the first end to send CloseReason or Failure said. Whatever its peer says after that is only an answer. */
final class Farewell {
    private @Nullable Direction sender;
    private @Nullable String reason;
    private @Nullable String failure;

    void noteReason(Direction direction, @Nullable String text) {
        if (speaks(direction) && reason == null) {
            reason = text;
        }
    }

    void noteFailure(Direction direction, @Nullable String text) {
        if (speaks(direction) && failure == null) {
            failure = text;
        }
    }

    private boolean speaks(Direction direction) {
        sender = sender == null ? direction : sender;
        return sender == direction;
    }

    @Nullable
    Direction sender() {
        return sender;
    }

    @Nullable
    String text() {
        return reason != null ? reason : failure;
    }

    /** A Failure's text can be translated, so it counts only where there is no CloseReason. */
    CloseResults results() {
        return reason != null
                ? CloseResults.parse(reason)
                : failure != null ? CloseResults.ofFailure(failure) : CloseResults.NONE;
    }
}

package dev.unbunch.stock;

import static java.util.Objects.requireNonNull;

import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.session.ReplicatedObject;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The engine's classes that have a sign of their own, and how the stock classes descend from one another. */
public final class Ancestry {
    static final String PAWN = "Pawn";
    static final String CHARACTER = "Character";
    static final String CONTROLLER = "Controller";
    static final String PLAYER_CONTROLLER = "PlayerController";
    static final String PLAYER_STATE = "PlayerState";
    static final String GAME_STATE_BASE = "GameStateBase";
    static final String GAME_STATE = "GameState";
    public static final String WORLD_SETTINGS = "WorldSettings";
    public static final String ABILITY_SYSTEM = "AbilitySystemComponent";

    /** It adds nothing to {@code Actor}, so no bytes could tell the two apart. */
    private static final String INFO = "Info";

    /** Every class of every connection asks for these. */
    private static final Map<String, Optional<String>> PARENTS = new ConcurrentHashMap<>();

    private Ancestry() {}

    /** The next class to fall back to. Null for a root. */
    static @Nullable String parentOf(String stockClass) {
        Optional<String> known = PARENTS.get(stockClass);
        return (known != null
                        ? known
                        : PARENTS.computeIfAbsent(stockClass, name -> Optional.ofNullable(lookUpParent(name))))
                .orElse(null);
    }

    private static @Nullable String lookUpParent(String stockClass) {
        ClassSchema parent = requireNonNull(StockClasses.newest().find(stockClass), stockClass)
                .parent();
        return parent == null ? null : parent.name().equals(INFO) ? StockClasses.ACTOR : parent.name();
    }

    /** Whether a stock class is the other, or descends from it. */
    static boolean isA(@Nullable String stockClass, String ancestor) {
        return stockClass != null && (stockClass.equals(ancestor) || isA(parentOf(stockClass), ancestor));
    }

    /**
     * The stock class that an object's name shows, or null. A game cannot give a class of its own the name of one of the
     * engine's, and an object is mostly named after its class.
     */
    public static @Nullable String byName(ReplicatedObject object, boolean isActor) {
        String label = object.label();
        if (label == null) {
            return null;
        } else if (isActor && object.className() == null && label.contains(WORLD_SETTINGS)) {
            return WORLD_SETTINGS;
        }
        return StockClasses.newest().find(label) != null && isA(label, StockClasses.ACTOR) == isActor ? label : null;
    }
}

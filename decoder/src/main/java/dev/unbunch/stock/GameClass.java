package dev.unbunch.stock;

import dev.unbunch.schema.StockClasses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one connection has shown of one class of the game. */
public final class GameClass {
    /** A class's trial ends after this many blocks, unless time has ended it. */
    private static final int TRIAL_BLOCKS = 128;

    /** A class with no sign of its own waits only for one. That mostly comes within a tick. */
    private static final int UNSIGNED_BLOCKS = 32;

    final String label;
    final boolean isActor;

    /** Its key in the schema; null if the schema lacks it. */
    final @Nullable String declaration;

    /** Whether it is read as the schema declares it. That ends if its declaration is set aside. */
    boolean declared;

    /** Whether its declaration comes from a project, and so can be set aside. */
    boolean imported;

    /** The trials of a declaration that was set aside. They go on only to tell which blocks contradict it. */
    List<Trial> disputed = List.of();

    /** The stock class that a sign has shown it to descend from. */
    @Nullable
    String signed;

    /** Whether that sign was only its name, so that a contradiction says nothing of the engine. */
    boolean signedByName;

    /** The stock class by which it is read: the signed one, one that its blocks show beyond that, or a parent. */
    @Nullable
    String ancestor;

    /** The blocks that any new trial is given. After the class's trial, only the latest. */
    final ArrayList<SeenBlock> evidence = new ArrayList<>(1);

    final ArrayList<Trial> trials = new ArrayList<>(1);

    /** The trials by which it is read. There are several while the releases that are left disagree on it. */
    List<Trial> reading = List.of();

    /** Its stably named subobjects, whose class is not sent and may differ from one owner's class to the next. */
    private @Nullable Map<String, GameClass> components;

    /** Null unless it has had a block in a trial that still runs. */
    public @Nullable Docket docket;

    long blocks;
    boolean onTrial = true;
    boolean hadProperties;
    boolean retried;
    boolean characterRefuted;
    int decidedIn = -1;

    GameClass(String label, boolean isActor, @Nullable String declaration) {
        this.label = label;
        this.isActor = isActor;
        this.declaration = declaration;
        declared = declaration != null;
    }

    /** The nearest stock class that it is known to descend from. */
    public @Nullable String ancestor() {
        return ancestor == null && isActor ? StockClasses.ACTOR : ancestor;
    }

    public boolean isDeclared() {
        return declared;
    }

    /** Whether further blocks may still change how its earlier ones are read.  */
    public boolean isOnTrial() {
        return onTrial;
    }

    public boolean guessesMovement() {
        return !reading.isEmpty() && reading.get(0).decoder.guessesMovement();
    }

    /** Whether it has as many blocks as a trial takes. {@code waiting} counts the empty ones too. */
    public boolean hasEnoughEvidence(int waiting) {
        if (!isActor && !declared && signed == null && hadProperties) {
            // A subobject's only sign is in its first properties.
            return true;
        }
        return Math.max(waiting, evidence.size())
                >= (declared || (signed != null && !signed.equals(StockClasses.ACTOR))
                        ? TRIAL_BLOCKS
                        : UNSIGNED_BLOCKS);
    }

    /** The class of one of its stably named subobjects. */
    public GameClass component(String name, Supplier<GameClass> fresh) {
        if (components == null) {
            components = new HashMap<>(4);
        }
        return components.computeIfAbsent(name, unused -> fresh.get());
    }

    /** Puts a copy in the place of the block that was just observed, which is a view. Returns that copy. */
    public SeenBlock keep(SeenBlock seen) {
        SeenBlock copy = seen.copy();
        if (!seen.block.payload().isEmpty()) {
            evidence.set(evidence.size() - 1, copy);
        }
        return copy;
    }

    /** Drops every view of the block that was just observed. */
    public void letGo() {
        for (int i = 0; i < trials.size(); i++) {
            trials.get(i).forget();
        }
        if (!onTrial) {
            evidence.clear();
        }
    }

    public void endTrial() {
        onTrial = false;
        letGo();
        evidence.trimToSize();
        if (signed == null && !declared && hadProperties && blocks == 1) {
            // Most subobjects send their first properties and nothing more. Those taught its trial nothing.
            trials.clear();
            trials.trimToSize();
            reading = List.of();
            decidedIn = -1;
        }
    }
}

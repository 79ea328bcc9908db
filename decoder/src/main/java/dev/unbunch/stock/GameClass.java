package dev.unbunch.stock;

import dev.unbunch.schema.StockClasses;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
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
    Trial[] disputed = Trial.NONE;

    /** The stock class that a sign has shown it to descend from. */
    @Nullable
    String signed;

    /** Whether that sign was only its name, so that a contradiction says nothing of the engine. */
    boolean signedByName;

    /** The stock class by which it is read: the signed one, one that its blocks show beyond that, or a parent. */
    @Nullable
    String ancestor;

    /** The block that is being decoded. Any new trial is given it, after those of the docket. */
    @Nullable
    SeenBlock observed;

    Trial[] trials = Trial.NONE;

    /** The trials by which it is read. There are several while the releases that are left disagree on it. */
    Trial[] reading = Trial.NONE;

    /** How often it has come to be read by other trials, or by another schema. */
    int decisions;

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
        return reading.length > 0 && reading[0].decoder.guessesMovement();
    }

    /** Whether it has as many blocks as a trial takes. */
    public boolean hasEnoughEvidence(int kept) {
        if (!isActor && !declared && signed == null && hadProperties) {
            // A subobject's only sign is in its first properties.
            return true;
        }
        return kept
                >= (declared || (signed != null && !signed.equals(StockClasses.ACTOR))
                        ? TRIAL_BLOCKS
                        : UNSIGNED_BLOCKS);
    }

    /** The class of one of its stably named subobjects; null until it has been given one. */
    public @Nullable GameClass component(String name) {
        return components == null ? null : components.get(name);
    }

    public void addComponent(String name, GameClass type) {
        components = components == null ? new HashMap<>(4) : components;
        components.put(name, type);
    }

    void add(Trial trial) {
        Trial[] more = new Trial[trials.length + 1];
        System.arraycopy(trials, 0, more, 0, trials.length);
        more[trials.length] = trial;
        trials = more;
    }

    void readBy(Trial[] chosen) {
        if (!Arrays.equals(reading, chosen)) {
            reading = Arrays.equals(chosen, trials) ? trials : chosen;
            decisions++;
        }
    }

    /** Drops every view of the block that was just observed. */
    public void letGo() {
        observed = null;
        for (Trial trial : trials) {
            trial.forget();
        }
    }

    public void endTrial() {
        onTrial = false;
        docket = null;
        letGo();
        if (signed == null && !declared && hadProperties && blocks == 1) {
            // Most subobjects send their first properties and nothing more. Those taught its trial nothing.
            trials = Trial.NONE;
            readBy(Trial.NONE);
            decidedIn = -1;
        }
    }
}

package dev.unbunch.stock;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.GuidMap;
import dev.unbunch.bits.WireException;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Fallback;
import dev.unbunch.session.ReplicatedObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds, on one connection, which of the engine's classes each class of the game descends from, and with that the
 * engine's release. A sign proposes an ancestor, and the class's blocks are tried against it in every release that is
 * still possible. A class that they contradict falls back to its parent.
 */
public final class ClassInference {
    private static final int MAX_SIGNS = 1024;

    /** A game's own properties can pass for a character's once. */
    private static final int CHARACTER_SUPPORT = 2;

    /** How many properties an edited engine may have added to a character, for the edit still to be recognised. */
    private static final int MAX_SHIFT = 3;

    /** What shows a class to be one of these says nothing of how it is numbered, and they have few calls or none. */
    private static final Set<String> NEED_SUPPORT = Set.of(Ancestry.PAWN, Ancestry.PLAYER_STATE, Ancestry.CONTROLLER);

    private final Connection connection;
    private final SharedCandidates shared;
    private final Trials trials;
    private final Disputes disputes = new Disputes();
    private final GuidMap<GameClass> openActors = new GuidMap<>();

    /** The signs for actors that have not opened yet. */
    private final GuidMap<String> awaited = new GuidMap<>();

    private final Set<String> supported = new HashSet<>();

    /** The stock classes that this engine has edited. No class is read by them, or by their subclasses. */
    private final Set<String> edited = new HashSet<>();

    private final Set<GameClass> againstActor = new HashSet<>();
    private int actorClasses;

    // What the connection was last known to be.
    private Schema schema = Schema.EMPTY;
    private Profile profile;
    private List<Release> releases;
    private @Nullable Candidates candidates;

    /** Grows whenever something is learned that every class must be decided anew by. */
    private int epoch;

    /** How often the schema has changed. */
    private int schemas;

    /** {@code hasHoles} says whether the capture may lack some of what the server sent. */
    public ClassInference(Connection connection, SharedCandidates shared, BooleanSupplier hasHoles) {
        this.connection = connection;
        this.shared = shared;
        trials = new Trials(connection, hasHoles, this::takeSigns);
        profile = connection.profile();
        releases = connection.tracker().releases();
    }

    /** Takes up what the connection has learned. It must be called before the blocks of each bunch. */
    @SuppressWarnings(
            "ReferenceEquality") // This is asked for every block, and all three are made anew only to change them.
    public void useSchema(Schema current) {
        if (current != schema
                || connection.profile() != profile
                || connection.tracker().releases() != releases) {
            schemas += current != schema ? 1 : 0;
            schema = current;
            trials.useTags(schema.tags());
            takeUpProfile();
        }
    }

    private void takeUpProfile() {
        profile = connection.profile();
        releases = connection.tracker().releases();
        candidates = null;
        epoch++;
    }

    private Candidates candidates() {
        candidates = candidates == null ? shared.of(schema, profile, releases) : candidates;
        return candidates;
    }

    public GameClass newClass(ReplicatedObject object, boolean isActor) {
        String declaration = object.declaration();
        GameClass type = new GameClass(Objects.toString(object.label(), "an unknown object"), isActor, declaration);
        if (declaration != null) {
            type.ancestor = candidates().stockAncestor(declaration);
            type.imported = schema.imported();
            List<Variant> variants = candidates().declared(declaration);
            ClassLayout layout = variants.get(0).codec().layout();
            type.onTrial = type.imported
                    || variants.size() > 1
                    || !layout.isRecordable()
                    || variants.get(0).guessesMovement();
            if (type.imported) {
                // Signs must reach it from the start if its declaration says nothing.
                decide(type);
            }
        } else {
            String named = Ancestry.byName(object, isActor);
            type.signed = named != null ? named : isActor ? StockClasses.ACTOR : null;
            type.signedByName = named != null && !named.equals(Ancestry.WORLD_SETTINGS);
        }
        return type;
    }

    /** {@code controller} says whether its spawn record held a player index, as only a player controller's does. */
    public void opened(long guid, GameClass type, boolean controller) {
        openActors.put(guid, type);
        String sign = awaited.remove(guid);
        if (controller || sign != null) {
            sign(type, sign == null || controller ? Ancestry.PLAYER_CONTROLLER : sign);
        }
    }

    public void closed(long guid, GameClass type) {
        if (type.equals(openActors.get(guid))) {
            openActors.remove(guid);
        }
    }

    private void sign(GameClass type, String ancestor) {
        if (!type.declared
                && !Ancestry.isA(type.signed, ancestor)
                && (type.signed == null || Ancestry.isA(ancestor, type.signed))) {
            type.signed = ancestor;
            type.signedByName = false;
            type.onTrial = true;
            type.decidedIn = -1;
        }
    }

    /** Follows the references in a block that a trial has just read. One to an actor of another kind contradicts the trial. */
    private void takeSigns(GameClass source, Trial trial, SeenBlock seen, BlockReading reading) {
        List<Signs.Sign> signs = Signs.in(reading);
        for (int i = 0; i < signs.size(); i++) {
            Signs.Sign sign = signs.get(i);
            GameClass target = openActors.get(sign.guid());

            String known = target != null ? (target.signedByName ? null : target.signed) : awaited.get(sign.guid());
            if (known != null && !Ancestry.isA(known, sign.ancestor()) && !Ancestry.isA(sign.ancestor(), known)) {
                // Against Actor, under which nothing is left, only a class that is read as its sign says has a voice.
                boolean doubtful =
                        StockClasses.ACTOR.equals(trial.variant.codec().layout().name())
                                && (target == null || !Ancestry.isA(target.ancestor, known));
                if (!source.declared && !seen.afterHole && !doubtful) {
                    trial.contradict(
                            seen, new WireException(0, "what should be a " + sign.ancestor() + " is a " + known));
                }
                return;
            }
            // A misread byte passes for a reference, so only blocks that say much are believed of other actors.
            boolean believed =
                    seen.isOpening() || reading.isFramed() || Ancestry.PLAYER_CONTROLLER.equals(source.signed);
            if (believed && !sign.ancestor().equals(Ancestry.CONTROLLER)) {
                if (target != null) {
                    sign(target, sign.ancestor());
                } else if (awaited.size() < MAX_SIGNS) {
                    awaited.put(sign.guid(), sign.ancestor());
                }
            }
        }
    }

    /** Learns from a block that is not empty. Its class must then {@linkplain GameClass#letGo let it go}. */
    public void observe(GameClass type, SeenBlock seen) {
        boolean first = seen.block.hasProperties() && !type.hadProperties;
        type.hadProperties |= first;
        actorClasses += first && type.isActor && !type.declared ? 1 : 0;
        type.observed = seen;
        type.blocks++;
        if (first && type.signed == null && !type.declared) {
            seekAbilitySystem(type, seen);
        }
        if (type.decidedIn != epoch || type.reading.length == 0 || !stillHolds(type, seen)) {
            decide(type);
        }
        if (first && !type.declared && type.isActor) {
            seekGameState(type);
        }
    }

    /** Gives the block to the trials by which its class is read. Returns whether they leave nothing to decide. */
    private boolean stillHolds(GameClass type, SeenBlock seen) {
        for (Trial trial : type.reading) {
            trials.catchUp(type, trial);
            if (trial.contradiction != null && (!type.declared || type.imported || type.reading.length > 1)) {
                return false;
            }
        }
        if (!type.declared
                && !type.characterRefuted
                && Ancestry.PAWN.equals(type.ancestor)
                && reachesCharacter(type.reading[0].reading)) {
            // A client's own pawn may show nothing of a character until another player comes near.
            type.onTrial |= !type.retried;
            type.retried = true;
            return false;
        }
        // A class that is read as its sign says has had its support.
        return !seen.block.hasProperties()
                || type.signed == null
                || type.signed.equals(type.ancestor)
                || !NEED_SUPPORT.contains(type.signed)
                || supported.contains(type.signed);
    }

    private boolean reachesCharacter(@Nullable BlockReading asPawn) {
        if (asPawn == null || (asPawn.stop() == null && asPawn.fields().length == 0)) {
            return false;
        }
        List<Variant> variants = candidates().stock(Ancestry.CHARACTER);
        for (int v = 0; v < variants.size(); v++) {
            ClassLayout character = variants.get(v).codec().layout();
            BlockReading.Stop stop = asPawn.stop();
            if (stop != null && stop.handle() <= character.handles().size()) {
                return true;
            }
            for (BlockReading.FieldValue field : asPawn.fields()) {
                if (field.index() < character.fieldCount() + MAX_SHIFT) {
                    return true;
                }
            }
        }
        return false;
    }

    private void seekAbilitySystem(GameClass type, SeenBlock seen) {
        for (Variant variant : candidates().stock(Ancestry.ABILITY_SYSTEM)) {
            ClassLayout layout = variant.codec().layout();
            int owner = layout.findHandle(Signs.OWNER);
            if (seen.firstNumber() <= owner && Signs.mayNameOwner(seen, owner)) {
                Trial trial = new Trial(variant, Trial.Basis.STOCK, false, connection.objects());
                trial.read(seen, trials.tags(), new Scrutiny(new Plausibility(null)));
                if (trial.reading != null && Signs.showAbilitySystem(trial.reading, seen)) {
                    sign(type, Ancestry.ABILITY_SYSTEM);
                }
            }
        }
    }

    private void seekGameState(GameClass type) {
        if (StockClasses.ACTOR.equals(type.signed)
                && anyReading(type, reading -> Signs.showGameStateBase(reading, connection))) {
            sign(type, Ancestry.GAME_STATE_BASE);
            decide(type);
        }
        if (Ancestry.GAME_STATE_BASE.equals(type.ancestor) && anyReading(type, Signs::showGameState)) {
            sign(type, Ancestry.GAME_STATE);
            decide(type);
        }
    }

    private static boolean anyReading(GameClass type, Predicate<BlockReading> test) {
        for (Trial trial : type.reading) {
            if (trial.reading != null && test.test(trial.reading)) {
                return true;
            }
        }
        return false;
    }

    /** Brings a class up to date with what has been learned from others. */
    public void review(GameClass type) {
        if (type.decidedIn != epoch) {
            decide(type);
        }
    }

    private void decide(GameClass type) {
        type.decidedIn = epoch;
        if (type.declared) {
            Trial[] all = run(type, candidates().declared(requireNonNull(type.declaration)));
            Trial[] fitting = narrow(all, true);
            type.readBy(fitting.length == 0 ? new Trial[] {all[0]} : fitting);
            epoch += type.imported && disputes.judge(type, all, candidates()) ? 1 : 0;
            if (type.declared) {
                return;
            }
        }
        String contradicted = null;
        Trial.Contradiction why = null;
        Trial[] chosen = null;
        type.ancestor = null;
        for (String name = type.signed; name != null && chosen == null; name = Ancestry.parentOf(name)) {
            Trial[] all = isEdited(name) ? Trial.NONE : run(type, candidates().stock(name));
            Trial[] fitting = narrow(all, !type.signedByName);
            if (fitting.length == 0 && all.length > 0) {
                contradicted = name;
                why = all[0].contradiction;
            } else if (fitting.length > 0 && isSupported(name, fitting)) {
                type.ancestor = name;
                chosen = fitting;
            }
        }
        // Many subobjects send only empty blocks, and need no reader.
        chosen = chosen != null ? chosen : type.blocks == 0 ? Trial.NONE : run(type, candidates().unknown);
        if (contradicted != null && why != null && (!type.signedByName || contradicted.equals(StockClasses.ACTOR))) {
            fallBack(type, contradicted, why);
        } else if (Ancestry.PAWN.equals(type.ancestor) && !type.characterRefuted && !isEdited(Ancestry.CHARACTER)) {
            chosen = tryCharacter(type, chosen);
        }
        type.readBy(chosen);
    }

    private Trial[] run(GameClass type, List<Variant> variants) {
        Trial[] all = new Trial[variants.size()];
        for (int i = 0; i < all.length; i++) {
            all[i] = trials.of(type, variants.get(i));
        }
        return all;
    }

    /** The trials that nothing contradicts. If they are borne out and the others are not, their releases are the only ones. */
    private Trial[] narrow(Trial[] all, boolean sure) {
        if (contradicted(all) == 0) {
            return all;
        }
        Trial[] fitting =
                Stream.of(all).filter(trial -> trial.contradiction == null).toArray(Trial[]::new);
        if (sure && supported(fitting, 1) > 0) {
            List<Release> left = new ArrayList<>();
            for (Trial trial : fitting) {
                left.addAll(trial.variant.releases());
            }
            connection.tracker().keepReleases(left);
            takeUpProfile();
        }
        return fitting;
    }

    private static int contradicted(Trial[] some) {
        int count = 0;
        for (Trial trial : some) {
            count += trial.contradiction == null ? 0 : 1;
        }
        return count;
    }

    /** How many of them so many blocks bear out. */
    private static int supported(Trial[] some, int blocks) {
        int count = 0;
        for (Trial trial : some) {
            count += trial.support >= blocks ? 1 : 0;
        }
        return count;
    }

    private boolean isEdited(String stockClass) {
        return !edited.isEmpty() && edited.stream().anyMatch(ancestor -> Ancestry.isA(stockClass, ancestor));
    }

    private boolean isSupported(String stockClass, Trial[] fitting) {
        if (NEED_SUPPORT.contains(stockClass) && supported(fitting, 1) > 0 && supported.add(stockClass)) {
            epoch++;
        }
        return !NEED_SUPPORT.contains(stockClass) || supported.contains(stockClass);
    }

    /** No sign tells a character from any other pawn but its own blocks, so it has no say in the release. Returns the trials to read it by. */
    private Trial[] tryCharacter(GameClass type, Trial[] asPawn) {
        Trial[] all = run(type, candidates().stock(Ancestry.CHARACTER));
        if (all.length > 0 && contradicted(all) == 0 && supported(all, CHARACTER_SUPPORT) == all.length) {
            type.ancestor = Ancestry.CHARACTER;
            return all;
        } else if (all.length > 0 && contradicted(all) == all.length) {
            boolean isCharacter = Stream.of(all)
                    .anyMatch(trial -> trial.support >= CHARACTER_SUPPORT || fitsShifted(type, trial.variant));
            // Until the trial ends, later blocks may still show that it is an edited character and no other kind of
            // pawn.
            type.characterRefuted = isCharacter || !type.onTrial;
            if (isCharacter) {
                fallBack(type, Ancestry.CHARACTER, requireNonNull(all[0].contradiction));
            }
        }
        return asPawn;
    }

    private boolean fitsShifted(GameClass type, Variant stock) {
        return IntStream.rangeClosed(1, MAX_SHIFT).anyMatch(shift -> {
            BlockCodec codec = new BlockCodec(
                    stock.codec().layout().shifted(stock.parent(), shift),
                    stock.codec().encoding());
            Trial trial =
                    trials.of(type, new Variant(stock.key() + "+" + shift, codec, stock.parent(), stock.releases()));
            return trial.contradiction == null && trial.support >= CHARACTER_SUPPORT;
        });
    }

    /** One odd class does not show that {@code Actor} itself was edited, but a good share of them does. */
    private void fallBack(GameClass type, String stockClass, Trial.Contradiction why) {
        if (!why.malformed()) {
            connection
                    .classNotes()
                    .noteFallback(new Fallback(
                            stockClass,
                            type.label,
                            type.ancestor,
                            why.packetNumber(),
                            why.cause().reason()));
        }
        boolean general = !stockClass.equals(StockClasses.ACTOR)
                || (againstActor.add(type) && againstActor.size() >= Math.max(2, actorClasses / 4));
        epoch += general && edited.add(stockClass) ? 1 : 0;
    }

    /**
     * What can be told of an observed block, by all that is known now. Null if that is nothing.
     *
     * @throws WireException if it contradicts the schema that declares its class
     */
    public @Nullable BlockReading read(GameClass type, SeenBlock seen) {
        review(type);
        Disputes.check(type, seen, trials.tags());
        return trials.agreedReading(type, seen);
    }

    /** Changes whenever a block of the class may read otherwise than before. */
    public long revision(GameClass type) {
        return trials.revision(type) + schemas;
    }

    /**
     * What {@link #read} will give for the block that was just observed, for as long as the class's {@link #revision}
     * stays. Null if that would take another reading to tell.
     */
    public @Nullable BlockReading foresee(GameClass type, SeenBlock seen) {
        return type.disputed.length == 0 && trials.haveRead(type, seen) ? trials.agreedReading(type, seen) : null;
    }
}

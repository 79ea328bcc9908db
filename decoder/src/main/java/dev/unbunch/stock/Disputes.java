package dev.unbunch.stock;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.WireException;
import dev.unbunch.codec.TagForm;
import dev.unbunch.schema.StockClasses;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the classes of an imported schema that one connection's bytes contradict, as they do when the project is of
 * another build. One added property moves every later handle, so the blocks of such a class that do end exactly would
 * give wrong names and values. Its whole declaration is set aside, and it is read by its stock ancestor.
 */
final class Disputes {
    /** The classes that may be the ones that differ. Each subclass of theirs would be misread too. */
    private final Set<String> suspects = new HashSet<>();

    /** Sets the class aside if its trials, or those of a relative, speak against it. Returns whether relatives are affected. */
    boolean judge(GameClass type, Trial[] trials, Candidates candidates) {
        List<String> declaring = candidates.declaringClasses(requireNonNull(type.declaration));
        boolean uncertain = trials[0].variant.codec().layout().uncertain();
        boolean contradicted = Stream.of(trials).allMatch(trial -> trial.contradiction != null);
        if (uncertain && (contradicted || declaring.isEmpty())) {
            // The import has said that it could not read all of this class, so the build may well be the right one.
            setAside(type, Trial.NONE);
        } else if (contradicted || !Collections.disjoint(declaring, suspects)) {
            setAside(type, trials);
            return contradicted && suspects.addAll(declaring);
        }
        return false;
    }

    private static void setAside(GameClass type, Trial[] disputed) {
        type.declared = false;
        type.decisions++;
        type.disputed = disputed;
        type.signed = type.ancestor == null && type.isActor ? StockClasses.ACTOR : type.ancestor;
        type.signedByName = true;
    }

    /** Throws if the block is one of those that contradict a declaration which was set aside. */
    static void check(GameClass type, SeenBlock seen, TagForm tags) {
        WireException failure = null;
        for (Trial trial : type.disputed) {
            trial.read(seen, tags, new Scrutiny(Plausibility.OF_DECLARED));
            WireException own = trial.failure;
            trial.forget();
            if (own == null) {
                return;
            }
            failure = failure == null ? own : failure;
        }
        if (failure != null) {
            throw failure;
        }
    }
}

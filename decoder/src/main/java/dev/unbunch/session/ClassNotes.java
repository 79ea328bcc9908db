package dev.unbunch.session;

import dev.unbunch.api.Internal;
import dev.unbunch.schema.MoveRole;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/** Where one connection's bytes bore out or contradicted the classes by which they were read. */
@Internal
public final class ClassNotes {
    private static final int MAX_UNDECLARED = 64;

    private final Set<String> unfitClasses = new TreeSet<>();
    private final List<Fallback> fallbacks = new ArrayList<>(0);
    private int tagBits;
    private boolean tagListRefuted;
    private final Set<String> undeclaredClasses = new TreeSet<>();
    private final Map<String, MoveRole.Fit> moveRoles = new TreeMap<>();
    private boolean noCorrectionRole;

    ClassNotes() {}

    /** The first contradiction of each stock class. */
    public List<Fallback> fallbacks() {
        return List.copyOf(fallbacks);
    }

    public void noteFallback(Fallback fallback) {
        if (fallbacks.stream().noneMatch(earlier -> earlier.stockClass().equals(fallback.stockClass()))) {
            fallbacks.add(fallback);
        }
    }

    /** The width of the game's gameplay tag indexes; 0 if it was not found, or tags go by name. */
    public int tagBits() {
        return tagBits;
    }

    public void noteTagBits(int bits) {
        tagBits = bits;
    }

    /** Whether the bytes contradict the list of gameplay tags that was given. */
    public boolean isTagListRefuted() {
        return tagListRefuted;
    }

    public void noteTagListRefuted() {
        tagListRefuted = true;
    }

    /** The first classes of spawned actors that an imported project lacks, by name. */
    public List<String> undeclaredClasses() {
        return List.copyOf(undeclaredClasses);
    }

    public void noteUndeclared(String className) {
        if (undeclaredClasses.size() < MAX_UNDECLARED) {
            undeclaredClasses.add(className);
        }
    }

    /** The best fit of each role that the schema gives to an RPC, by its key there. */
    public Map<String, MoveRole.Fit> moveRoles() {
        return Map.copyOf(moveRoles);
    }

    public void noteMoveRole(String key, MoveRole.Fit fit) {
        moveRoles.merge(key, fit, BinaryOperator.maxBy(Comparator.naturalOrder()));
    }

    /** Whether the schema names movement RPCs, and no correction among them. */
    public boolean lacksCorrectionRole() {
        return noCorrectionRole;
    }

    public void noteNoCorrectionRole() {
        noCorrectionRole = true;
    }

    /** The classes of the schema that some block contradicts, by name. */
    public List<String> unfitClasses() {
        return List.copyOf(unfitClasses);
    }

    void noteUnfit(String className) {
        unfitClasses.add(className);
    }
}

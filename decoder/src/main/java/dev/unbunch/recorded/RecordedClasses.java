package dev.unbunch.recorded;

import static java.util.Objects.requireNonNull;

import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.StockClasses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a recording shows of each object's class: the exports that name its values, and the engine's class above it. */
public final class RecordedClasses {
    /**
     * What is known of one object.
     *
     * @param netCaches those of which one numbers its RPCs and custom-delta properties
     * @param contradiction a field that refutes the stock class which the object's name suggests
     */
    public record Finding(
            PossibleClasses classes,
            List<FieldExports.Group> netCaches,
            @Nullable String ancestor,
            FieldExports.@Nullable Field contradiction) {
        public static final Finding NOTHING = new Finding(PossibleClasses.NONE, List.of(), null, null);
    }

    private final FieldExports exports;
    private final TypeRecovery recovery;
    private final RecordedAncestry ancestry;
    private final ClassSearch search;

    /** What was found of each class that is sent, since the exports last changed. */
    private Map<String, Finding> sent = new HashMap<>();

    private long revision;

    RecordedClasses(FieldExports exports, TypeRecovery recovery, FieldTypes types, StockClasses stock) {
        this.exports = exports;
        this.recovery = recovery;
        ancestry = new RecordedAncestry(stock);
        search = new ClassSearch(exports, types, ancestry);
    }

    /** An object whose class is sent. */
    public Finding of(String className) {
        if (revision != exports.revision()) {
            revision = exports.revision();
            sent = new HashMap<>();
        }
        Finding found = sent.get(className);
        if (found != null) {
            return found;
        }
        FieldExports.Group group = exports.properties(className);
        FieldExports.Group cache = exports.netCache(className);
        if (group == null && cache == null) {
            return Finding.NOTHING;
        }
        found = new Finding(
                PossibleClasses.only(group),
                cache == null ? List.of() : List.of(cache),
                group == null ? null : ancestry.of(group),
                null);
        sent.put(className, found);
        return found;
    }

    /**
     * An object whose class is not sent, once it has sent these properties too.
     *
     * @param suggested the stock class that its name suggests
     * @param withFields whether the net caches are needed
     */
    public Finding search(
            long guid,
            boolean isActor,
            @Nullable String suggested,
            List<NamedForm.Entry> properties,
            boolean withFields) {
        List<FieldExports.Group> groups = search.narrow(guid, isActor, properties);
        if (groups == null) {
            return new Finding(PossibleClasses.NONE, withFields ? search.netCaches(null) : List.of(), suggested, null);
        }
        // The object's own class may be a descendant whose exports do not show that yet, so its net cache stays
        // possible.
        List<FieldExports.Group> caches = withFields ? search.netCaches(groups) : List.of();
        List<FieldExports.Group> descendants = suggested == null ? List.of() : descendants(groups, suggested);
        boolean allStock = suggested != null
                && !descendants.isEmpty()
                && descendants.size() < groups.size()
                && areMembers(descendants, properties, suggested);
        PossibleClasses classes = new PossibleClasses(allStock ? descendants : groups, false);
        if (suggested != null && descendants.isEmpty()) {
            for (NamedForm.Entry property : properties) {
                PossibleClasses.Export export = classes.find(property.handle(), recovery);
                if (export != null && ancestry.contradicts(export.field(), suggested)) {
                    return new Finding(classes, caches, ancestry.common(groups), export.field());
                }
            }
        }
        String shown = ancestry.common(classes.groups);
        return new Finding(
                classes, caches, suggested == null || ancestry.isA(shown, suggested) ? shown : suggested, null);
    }

    private List<FieldExports.Group> descendants(List<FieldExports.Group> groups, String stockClass) {
        List<FieldExports.Group> descendants = new ArrayList<>();
        for (FieldExports.Group group : groups) {
            if (ancestry.isA(ancestry.of(group), stockClass)) {
                descendants.add(group);
            }
        }
        return descendants;
    }

    /** Whether every property is a member of the stock class, and so has the same name in all of its descendants. */
    private boolean areMembers(List<FieldExports.Group> groups, List<NamedForm.Entry> properties, String stockClass) {
        for (NamedForm.Entry property : properties) {
            if (!ancestry.declares(stockClass, requireNonNull(groups.get(0).field(property.handle())))) {
                return false;
            }
        }
        return true;
    }

    /** The structs that the items of a fast array may be, once they have sent these members too. */
    PossibleClasses ofItems(FieldExports.Field array, List<NamedForm.Entry> members) {
        List<FieldExports.Group> groups = search.narrow(array, false, members);
        return groups == null ? PossibleClasses.NONE : new PossibleClasses(groups, false);
    }

    boolean isPawn(FieldExports.Group group) {
        return ancestry.isA(ancestry.of(group), "Pawn");
    }

    /** The nearer of two stock ancestors that an object has shown. */
    public String nearer(String one, @Nullable String other) {
        return other != null && !other.equals(one) && ancestry.isA(other, one) ? other : one;
    }
}

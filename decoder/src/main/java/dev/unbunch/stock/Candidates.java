package dev.unbunch.stock;

import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.Slot;
import dev.unbunch.codec.TagForm;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Linker;
import dev.unbunch.layout.Linkers;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.ValueType;
import dev.unbunch.session.Connection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The releases that one connection may still be, and how each class looks in them. */
final class Candidates {
    /** The gates that the codecs of plain properties look at. */
    private static final List<Gate> VALUE_GATES = List.of(
            Gate.CHANNEL_NAMES,
            Gate.DOUBLE_VECTORS,
            Gate.SCALED_VECTORS,
            Gate.MOVEMENT_SERVER_FRAME,
            Gate.MOVEMENT_ACCELERATION,
            Gate.SOFT_REFERENCE_GUIDS);

    private final Connection connection;
    private final Linkers linkers;
    private final Map<String, List<Variant>> variants = new HashMap<>();
    private @Nullable List<Variant> characters;
    private Schema schema = Schema.EMPTY;
    private @Nullable Profile profile;
    private List<Release> releases = List.of();

    Candidates(Connection connection, Linkers linkers) {
        this.connection = connection;
        this.linkers = linkers;
    }

    /** Takes up what the connection has learned. Returns whether anything changed. */
    @SuppressWarnings("ReferenceEquality") // This is asked for every block, and both are made anew only to change them.
    boolean refresh(Schema current) {
        Profile now = connection.profile();
        if (now == profile && current == schema) {
            return false;
        }
        boolean same = current == schema && now.equals(profile);
        profile = now;
        schema = current;
        return update() || !same;
    }

    private boolean update() {
        List<Release> allowed = new ArrayList<>(connection.tracker().releases());
        // The likeliest comes first, and gives the reading where several fit.
        allowed.sort(Comparator.comparing(
                release -> release.networkVersion() != connection.profile().networkVersion()));
        boolean changed = !allowed.equals(releases);
        releases = allowed;
        variants.clear();
        characters = null;
        return changed;
    }

    /** Rules out every release but those of these variants. */
    void keep(List<Variant> fitting) {
        connection
                .tracker()
                .keepReleases(Release.ALL.stream()
                        .filter(release -> fitting.stream()
                                .anyMatch(variant -> variant.releases().contains(release)))
                        .toList());
        profile = connection.profile();
        update();
    }

    @Nullable
    String stockAncestor(String declared) {
        return linker(releases.get(0)).stockAncestor(declared);
    }

    List<String> declaringClasses(String declared) {
        return linker(releases.get(0)).declaringClasses(declared);
    }

    Schema schema() {
        return schema;
    }

    /** A class that the schema declares, as it is. */
    List<Variant> declared(String className) {
        return variants.computeIfAbsent(className + " as declared", unused -> link(className, true));
    }

    /** One of the engine's classes, as the ancestor of a class of the game. Empty if no release is known to have it. */
    List<Variant> stock(String className) {
        return variants.computeIfAbsent(className, unused -> link(className, false));
    }

    /** {@link #stock} for {@code Character}, which is asked for each block of a pawn. */
    List<Variant> characters() {
        characters = characters == null ? stock(Ancestry.CHARACTER) : characters;
        return characters;
    }

    private List<Variant> link(String className, boolean declared) {
        Map<String, Variant> distinct = new LinkedHashMap<>();
        for (Release release : releases) {
            Linker linker = linker(release);
            ClassLayout layout = StockClasses.cover(release) || schema.classes().containsKey(className)
                    ? linker.link(className)
                    : null;
            if (layout != null) {
                String key = keyOf(layout, release, declared);
                String parent = declared ? null : Ancestry.parentOf(className);
                Encoding encoding = new Encoding(
                        profileOf(release),
                        release,
                        Objects.requireNonNullElse(layout.movement(), Movement.Precision.DEFAULT),
                        TagForm.UNKNOWN,
                        connection.objects());
                distinct.computeIfAbsent(
                                key,
                                unused -> new Variant(
                                        key,
                                        new BlockCodec(declared ? layout : layout.unknownSubclass(), encoding),
                                        Objects.requireNonNullElse(
                                                parent == null ? null : linker.link(parent), ClassLayout.UNKNOWN),
                                        new ArrayList<>()))
                        .releases()
                        .add(release);
            }
        }
        return List.copyOf(distinct.values());
    }

    /** Most stock classes hold only plain properties, and are the same in neighbouring releases. */
    private String keyOf(ClassLayout layout, Release release, boolean declared) {
        Profile gates = profileOf(release);
        StringBuilder key = new StringBuilder(layout.name()).append(declared ? '=' : ':');
        VALUE_GATES.forEach(gate -> key.append(gates.has(gate) ? '1' : '0'));
        if (declared || !layout.fields().isEmpty()) {
            return key.append(release.name())
                    .append(' ')
                    .append(gates.networkVersion())
                    .toString();
        }
        long hash = 0;
        for (Slot slot : layout.handles()) {
            int width = slot.member().type() instanceof ValueType.EnumType enumeration ? enumeration.width() : 0;
            hash = ((hash + slot.name().hashCode()) * 1_000_003
                                    + slot.typeName().hashCode())
                            * 1_000_003
                    + width;
        }
        return key.append(hash).toString();
    }

    private Linker linker(Release release) {
        return linkers.of(schema, profileOf(release), release);
    }

    private Profile profileOf(Release release) {
        Profile own = connection.profile();
        return own.release().networkVersion() == release.networkVersion()
                ? own
                : Profile.stock(release.networkVersion());
    }
}

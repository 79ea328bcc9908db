package dev.unbunch.stock;

import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.Slot;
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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Some releases that a connection may be, and how each class looks in them. It holds no guess, so connections share it. */
final class Candidates {
    /** The gates that the codecs of plain properties look at. */
    private static final List<Gate> VALUE_GATES = List.of(
            Gate.CHANNEL_NAMES,
            Gate.DOUBLE_VECTORS,
            Gate.SCALED_VECTORS,
            Gate.MOVEMENT_SERVER_FRAME,
            Gate.MOVEMENT_ACCELERATION,
            Gate.SOFT_REFERENCE_GUIDS);

    /** For a class that descends from nothing known. Its calls can still be framed. */
    final List<Variant> unknown;

    final Schema schema;
    private final Profile profile;
    private final List<Release> releases;
    private final Linkers linkers;
    private final Map<String, List<Variant>> stock = new ConcurrentHashMap<>();
    private final Map<String, List<Variant>> declared = new ConcurrentHashMap<>();

    Candidates(Schema schema, Profile profile, List<Release> allowed, Linkers linkers) {
        this.schema = schema;
        this.profile = profile;
        this.linkers = linkers;
        // The likeliest comes first, and gives the reading where several fit.
        releases = allowed.stream()
                .sorted(Comparator.comparing(release -> release.networkVersion() != profile.networkVersion()))
                .toList();
        unknown = List.of(new Variant(
                Trials.UNKNOWN,
                new BlockCodec(ClassLayout.UNKNOWN, Encoding.of(profile)),
                ClassLayout.UNKNOWN,
                List.of()));
    }

    @Nullable
    String stockAncestor(String className) {
        return linker(releases.get(0)).stockAncestor(className);
    }

    List<String> declaringClasses(String className) {
        return linker(releases.get(0)).declaringClasses(className);
    }

    /** A class that the schema declares, as it is. */
    List<Variant> declared(String className) {
        List<Variant> known = declared.get(className);
        return known != null ? known : declared.computeIfAbsent(className, unused -> link(className, true));
    }

    /** One of the engine's classes, as the ancestor of a class of the game. Empty if no release is known to have it. */
    List<Variant> stock(String className) {
        List<Variant> known = stock.get(className);
        return known != null ? known : stock.computeIfAbsent(className, unused -> link(className, false));
    }

    private List<Variant> link(String className, boolean asDeclared) {
        Map<String, Variant> distinct = new LinkedHashMap<>();
        for (Release release : releases) {
            Linker linker = linker(release);
            ClassLayout layout = StockClasses.cover(release) || schema.classes().containsKey(className)
                    ? linker.link(className)
                    : null;
            if (layout != null) {
                String key = keyOf(layout, release, asDeclared);
                String parent = asDeclared ? null : Ancestry.parentOf(className);
                Encoding encoding = Encoding.of(profileOf(release), release)
                        .moving(Objects.requireNonNullElse(layout.movement(), Movement.Precision.DEFAULT));
                distinct.computeIfAbsent(
                                key,
                                unused -> new Variant(
                                        key,
                                        new BlockCodec(asDeclared ? layout : layout.unknownSubclass(), encoding),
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
    private String keyOf(ClassLayout layout, Release release, boolean asDeclared) {
        Profile gates = profileOf(release);
        StringBuilder key = new StringBuilder(layout.name()).append(asDeclared ? '=' : ':');
        VALUE_GATES.forEach(gate -> key.append(gates.has(gate) ? '1' : '0'));
        if (asDeclared || !layout.fields().isEmpty()) {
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
        return profile.release().networkVersion() == release.networkVersion()
                ? profile
                : Profile.stock(release.networkVersion());
    }
}

package dev.unbunch.rerun;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.infer.ProfileTracker;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.ObjectClass;
import dev.unbunch.net.Direction;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows the actors that one client is sent. The recorded session and the new one each have one, and are matched. */
final class ActorIndex {
    /** How many actors of one archetype are told apart by their order. */
    private static final int MAX_ORDINAL = 4096;

    private static final int MAX_OWNER_DEPTH = 8;

    private static final class Entry {
        final long guid;
        final String archetype;
        final long archetypeGuid;
        final Map<String, List<Long>> subobjects = new HashMap<>(2);
        long owner;
        boolean owned;

        Entry(long guid, long archetypeGuid, String archetype) {
            this.archetypeGuid = archetypeGuid;
            this.guid = guid;
            this.archetype = archetype;
        }
    }

    private final Classes classes;
    private final GuidCache objects;
    private final ProfileTracker parser;
    private final Predicate<String> followed;
    private final Map<Integer, Long> guids = new HashMap<>();
    private final Map<Long, Integer> channels = new HashMap<>();
    private final Map<Long, Entry> entries = new HashMap<>();
    private final Map<Long, Entry> holders = new HashMap<>();

    private final Map<String, List<Entry>> byArchetype = new HashMap<>();
    private final Map<String, List<Entry>> ownedByArchetype = new HashMap<>();
    private boolean anyOpened;

    /** Only the actors whose archetype's path is {@code followed} are kept, beside the controller and what it owns. */
    ActorIndex(Classes classes, GuidCache objects, Predicate<String> followed) {
        this.classes = classes;
        this.objects = objects;
        parser = ProfileTracker.fixed(classes.profile());
        this.followed = followed;
    }

    boolean hasActor() {
        return anyOpened;
    }

    /** Takes a whole bunch from the server. Without {@code inspect}, only one that opens is looked into. */
    void accept(Bunch bunch, boolean inspect) {
        try {
            if (bunch.opens()) {
                open(bunch);
            } else if (inspect && entries.get(guids.get(bunch.channel())) != null) {
                read(
                        requireNonNull(entries.get(guids.get(bunch.channel()))),
                        parser.readActor(bunch, Direction.SERVER_TO_CLIENT, false, objects));
            }
        } catch (WireException e) {
            // The actor stays known as far as it was read.
        }
        Long closed = bunch.closes() ? guids.remove(bunch.channel()) : null;
        if (closed != null) {
            channels.remove(closed, bunch.channel());
        }
    }

    private void open(Bunch bunch) {
        Spawn spawn = ActorBunch.readIdentity(bunch, objects);
        boolean first = !anyOpened;
        anyOpened = true;
        channels.remove(guids.put(bunch.channel(), spawn.actor()), bunch.channel());
        channels.put(spawn.actor(), bunch.channel());
        String archetype = Objects.toString(objects.path(spawn.archetype()), "");
        Entry entry = entries.getOrDefault(spawn.actor(), new Entry(spawn.actor(), spawn.archetype(), archetype));
        List<Entry> siblings =
                followed.test(archetype) ? byArchetype.computeIfAbsent(archetype, unused -> new ArrayList<>()) : null;
        if (siblings != null && siblings.size() < MAX_ORDINAL && entries.putIfAbsent(entry.guid, entry) == null) {
            siblings.add(entry);
        }
        ActorBunch content =
                parser.readActor(bunch, Direction.SERVER_TO_CLIENT, spawn.isLikelyController(first, objects), objects);
        // Only a controller's spawn record holds a player index. After a loss it need not be the first to open.
        if (!content.classBytes().isEmpty()) {
            own(entry);
        }
        read(entry, content);
    }

    private void read(Entry entry, ActorBunch content) {
        for (ContentBlock block : content.blocks()) {
            long guid = block.subobject().guid();
            if (block.classGuid() != 0 && entries.containsKey(entry.guid) && holders.putIfAbsent(guid, entry) == null) {

                entry.subobjects
                        .computeIfAbsent(
                                Objects.toString(objects.path(block.classGuid()), ""), unused -> new ArrayList<>())
                        .add(guid);
            } else if (guid == 0 && block.hasProperties() && !entry.owned) {
                for (BlockReading.Property property : classes.properties(
                        ObjectClass.of(entry.guid, entry.archetypeGuid, objects, classes.schema()), block)) {
                    if (property.slot().name().equals("Owner") && property.value() instanceof Value.Reference owner) {
                        entry.owner = owner.guid();
                    } else if (property.slot().name().equals("RemoteRole")
                            && property.value() instanceof Value.Enumerated role
                            && role.number() == ClassSchema.AUTONOMOUS_PROXY) {
                        own(entry);
                    }
                }
                Entry owner = entries.get(entry.owner);
                if (owner != null && owner.owned) {
                    own(entry);
                }
            }
        }
    }

    private void own(Entry entry) {
        // What an actor owns may have been sent before it.
        List<Entry> generation = entry.owned ? List.of() : List.of(entry);
        for (int depth = 0; depth < MAX_OWNER_DEPTH && !generation.isEmpty(); depth++) {
            Set<Long> owners = new HashSet<>();
            for (Entry member : generation) {
                List<Entry> owned = ownedByArchetype.computeIfAbsent(member.archetype, unused -> new ArrayList<>());
                member.owned = true;
                if (owned.size() < MAX_ORDINAL) {
                    owned.add(member);
                    entries.put(member.guid, member);
                    owners.add(member.guid);
                }
            }
            generation = entries.values().stream()
                    .filter(other -> !other.owned && owners.contains(other.owner))
                    .sorted(Comparator.comparingLong(other -> other.guid))
                    .toList();
        }
    }

    /** The GUID of the actor that is open on a channel, or 0. */
    long actorOn(int channel) {
        return guids.getOrDefault(channel, 0L);
    }

    /** The channel on which an actor is open, or -1. */
    int channelOf(long guid) {
        return channels.getOrDefault(guid, -1);
    }

    /** Null for a GUID of which the session has said nothing. */
    @Nullable
    Identity identify(long guid) {
        return identify(guid, 0);
    }

    private @Nullable Identity identify(long guid, int depth) {
        NetObject object = depth < ObjectRef.MAX_DEPTH ? objects.get(guid) : null;
        Entry entry = entries.get(guid);
        Entry holder = depth < ObjectRef.MAX_DEPTH ? holders.get(guid) : null;
        if (object != null) {
            Identity outer = identify(object.outerGuid(), depth + 1);
            return outer == null && object.outerGuid() != 0 ? null : new Identity.Named(outer, object.name());
        } else if (entry != null) {
            return new Identity.Spawned(
                    entry.archetype,
                    entry.owned,
                    peers(entry.archetype, entry.owned).indexOf(entry));
        }
        Identity actor = holder == null ? null : identify(holder.guid, depth + 1);
        if (holder == null || actor == null) {
            return null;
        }
        return holder.subobjects.entrySet().stream()
                .filter(kind -> kind.getValue().contains(guid))
                .map(kind -> new Identity.Subobject(
                        actor, kind.getKey(), kind.getValue().indexOf(guid)))
                .findAny()
                .orElse(null);
    }

    private List<Entry> peers(String archetype, boolean owned) {
        return owned
                ? ownedByArchetype.getOrDefault(archetype, List.of())
                : byArchetype.getOrDefault(archetype, List.of()).stream()
                        .filter(entry -> !entry.owned)
                        .toList();
    }

    /** The GUID that this session has for an object, or 0 if it has not been sent yet. */
    long find(Identity identity) {
        if (identity instanceof Identity.Spawned actor) {
            List<Entry> peers = peers(actor.archetype(), actor.owned());
            return actor.ordinal() >= 0 && actor.ordinal() < peers.size() ? peers.get(actor.ordinal()).guid : 0;
        } else if (identity instanceof Identity.Subobject part) {
            Entry holder = entries.get(find(part.actor()));
            List<Long> parts = holder == null ? List.of() : holder.subobjects.getOrDefault(part.classPath(), List.of());
            return part.ordinal() < parts.size() ? parts.get(part.ordinal()) : 0;
        }
        Identity.Named named = (Identity.Named) identity;
        long outer = named.outer() == null ? 0 : find(named.outer());
        return outer == 0 && named.outer() != null ? 0 : objects.find(outer, named.name());
    }
}

package dev.unbunch.demo;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.codec.Slot;
import dev.unbunch.driver.DemoNetDriver;
import dev.unbunch.infer.ProfileTracker;
import dev.unbunch.layout.BlockContent;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.replay.ReplayWriter;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The actors that a recording has opened and not removed, from which its checkpoints are made. An object whose class
 * the schema knows is checkpointed with its present state, and any other as it was first sent.
 */
public final class RecordedActors implements DemoNetDriver.Stream {
    private static final int MAX_DORMANT = 1 << 18;

    /** An object's first block, and its state if every block of it could be read. */
    private record Kept(ContentBlock first, BlockForms.@Nullable Known state) {}

    /** An actor's opening bunch; its content, unless that does not parse; and its objects by GUID. */
    private record Opening(Bunch bunch, long guid, @Nullable ActorBunch content, Map<Long, Kept> objects) {}

    private final Profile profile;
    private final ProfileTracker parser;
    private final BlockForms forms;
    private final @Nullable FieldExports named;
    private final Map<Integer, Opening> open = new LinkedHashMap<>();
    private final Map<Long, Opening> dormant = new LinkedHashMap<>();
    private boolean anyOpened;

    /** Writes blocks in the form that the writer's header states. The named form leaves out what the schema cannot read. */
    public RecordedActors(ReplayWriter writer, Schema schema) {
        profile = requireNonNull(writer.header().provenance()).wire();
        parser = ProfileTracker.fixed(profile);
        forms = new BlockForms(schema, profile);
        named = writer.header().isWireForm() ? null : writer.fields();
    }

    @Override
    public Bunch record(Bunch sent, GuidCache objects) {
        Bunch whole = sent.withPayload(sent.payload().copy());
        ActorBunch content = parse(whole, objects);
        if (whole.opens()) {
            Opening opened = new Opening(whole, identify(whole, objects), content, new LinkedHashMap<>());
            Opening woken = dormant.remove(opened.guid);
            if (woken != null) {
                // An actor that wakes is sent only what has changed.
                opened.objects.putAll(woken.objects);
            }
            open.remove(whole.channel());
            open.put(whole.channel(), opened);
        }
        Opening opening = whole.closes() ? open.remove(whole.channel()) : open.get(whole.channel());
        if (opening != null && CloseReason.DORMANCY.equals(whole.closeReason()) && dormant.size() < MAX_DORMANT) {
            dormant.put(opening.guid, opening);
        }
        if (content == null) {
            return whole;
        }
        List<ContentBlock> blocks = new ArrayList<>();
        for (ContentBlock block : content.blocks()) {
            Spawn spawn = opening == null || opening.content == null ? null : opening.content.spawn();
            BlockForms.Known known = spawn == null ? null : forms.read(block, spawn, objects);
            if (opening != null) {
                keep(opening.objects, block, known);
            }
            blocks.add(
                    named == null
                            ? block
                            : block.withPayload(known == null ? Bits.EMPTY : forms.toNamed(known, named)));
        }
        return named == null ? whole : withBlocks(whole, content, blocks);
    }

    private static void keep(Map<Long, Kept> objects, ContentBlock block, BlockForms.@Nullable Known update) {
        long guid = block.subobject().guid();
        Kept kept = objects.get(guid);
        if (block.target() == ContentBlock.Target.DELETED_SUBOBJECT) {
            objects.remove(guid);
        } else if (update == null || (kept != null && kept.state == null)) {
            objects.putIfAbsent(guid, new Kept(block, null));
        } else {
            BlockContent before = kept == null || kept.state == null ? BlockContent.EMPTY : kept.state.content();
            objects.put(
                    guid,
                    new Kept(
                            block,
                            new BlockForms.Known(
                                    update.name(),
                                    update.codec(),
                                    before.then(update.content()),
                                    update.statedMovement())));
        }
    }

    private @Nullable ActorBunch parse(Bunch whole, GuidCache objects) {
        try {
            boolean controller =
                    whole.opens() && ActorBunch.readIdentity(whole, objects).isLikelyController(!anyOpened, objects);
            anyOpened |= whole.opens();
            return parser.readActor(whole, Direction.SERVER_TO_CLIENT, controller, objects);
        } catch (WireException e) {
            return null;
        }
    }

    private static long identify(Bunch opening, GuidCache objects) {
        try {
            return ActorBunch.readIdentity(opening, objects).actor();
        } catch (WireException e) {
            return 0;
        }
    }

    private Bunch withBlocks(Bunch whole, ActorBunch content, List<ContentBlock> blocks) {
        return whole.withPayload(content.withBlocks(blocks).toBits(Direction.SERVER_TO_CLIENT, profile));
    }

    @Override
    public List<Bunch> snapshot(GuidCache objects) {
        List<Bunch> bunches = new ArrayList<>();
        dormant.values().forEach(opening -> bunches.add(reopen(opening).closing(CloseReason.DORMANCY)));
        open.values().forEach(opening -> bunches.add(reopen(opening)));
        return bunches;
    }

    private Bunch reopen(Opening opening) {
        if (opening.content == null) {
            return opening.bunch.forwarded(true);
        }
        List<ContentBlock> blocks = new ArrayList<>();
        for (Kept kept : opening.objects.values()) {
            BlockForms.Known state = kept.state;
            if (state != null) {
                blocks.add(kept.first.withState(
                        named == null ? state.codec().write(state.content()) : forms.toNamed(state, named)));
            } else if (named == null) {
                blocks.add(kept.first);
            }
        }
        return withBlocks(
                opening.bunch.forwarded(true), atPresentPlace(opening.content, opening.objects.get(0L)), blocks);
    }

    /** As in the engine, an actor is spawned again where it is now. A reader infers its movement's scale from that. */
    private ActorBunch atPresentPlace(ActorBunch opening, @Nullable Kept actor) {
        Spawn spawn = opening.spawn();
        BlockForms.Known state = actor == null ? null : actor.state;
        if (spawn == null || spawn.transform() == null || state == null || named == null) {
            return opening;
        }
        Spawn.Transform first = spawn.transform();
        for (Struct.Part property : requireNonNull(state.content().properties()).parts()) {
            Slot slot = state.codec().layout().handles().get(property.handle() - 1);
            if (slot.member().type() instanceof ValueType.MovementType && state.statedMovement()) {
                Value sent = slot.read(
                        new BitReader(((Value.Raw) property.value()).bits()),
                        state.codec().encoding());
                Vector now = ((Value.Move) sent).movement().location();
                Spawn moved = new Spawn(
                        spawn.actor(),
                        spawn.archetype(),
                        spawn.level(),
                        new Spawn.Transform(now, first.rotation(), first.scale(), first.velocity()));
                return new ActorBunch(opening.mustBeMapped(), moved, opening.classBytes(), opening.blocks());
            }
        }
        return opening;
    }
}

package dev.unbunch.actor;

import dev.unbunch.api.Internal;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The payload of a whole bunch on an actor channel.
 *
 * @param mustBeMapped GUIDs that the client must have loaded before it processes the rest
 * @param spawn present if the bunch opens the channel
 * @param classBytes what the actor's class adds to the spawn record, such as a player controller's player index
 */
public record ActorBunch(List<Long> mustBeMapped, @Nullable Spawn spawn, Bits classBytes, List<ContentBlock> blocks) {
    /** What a player controller adds to its spawn record, before and after it gained a handshake id. */
    public static final int CONTROLLER_BYTES = 1;

    public static final int CONTROLLER_BYTES_WITH_ID = 9;

    /** More than the largest bunch on the wire can hold. Only a recording allows larger ones. */
    private static final int MAX_BLOCKS = 1 << 16;

    /**
     * Reads a bunch whose blocks end exactly with it.
     *
     * @param in a reader over the bunch's payload
     * @param classBytes how many bytes the class adds after the spawn record; nothing on the wire says so
     */
    public static ActorBunch read(
            BitReader in, Bunch bunch, Direction direction, Profile profile, int classBytes, GuidCache known) {
        List<Long> mustBeMapped = readMustBeMapped(in, bunch, known);
        Spawn spawn = bunch.opens() ? Spawn.read(in, bunch.closes(), profile, known) : null;
        Bits added = classBytes == 0 ? Bits.EMPTY : in.bits("added by the class", classBytes * 8L);
        if (!in.hasRemaining()) {
            return new ActorBunch(mustBeMapped, spawn, added, List.of());
        }
        ContentBlock first = ContentBlock.read(in, direction, profile, known);
        // Most bunches have one block.
        return new ActorBunch(
                mustBeMapped,
                spawn,
                added,
                in.hasRemaining() ? readOn(first, in, direction, profile, known) : List.of(first));
    }

    private static List<ContentBlock> readOn(
            ContentBlock first, BitReader in, Direction direction, Profile profile, GuidCache known) {
        List<ContentBlock> blocks = new ArrayList<>();
        blocks.add(first);
        while (in.hasRemaining()) {
            if (blocks.size() == MAX_BLOCKS) {
                throw in.error("the bunch has more than " + MAX_BLOCKS + " blocks");
            }
            blocks.add(ContentBlock.read(in, direction, profile, known));
        }
        return List.copyOf(blocks);
    }

    /** Reads no more than which actor an opening bunch is for: what is left when the rest does not parse. */
    public static Spawn readIdentity(Bunch bunch, GuidCache known) {
        BitReader in = new BitReader(bunch.payload());
        readMustBeMapped(in, bunch, known);
        return Spawn.readIdentity(in, bunch.closes(), known);
    }

    private static List<Long> readMustBeMapped(BitReader in, Bunch bunch, GuidCache known) {
        if (!bunch.is(Bunch.MUST_BE_MAPPED)) {
            return List.of();
        }
        in.begin("must be mapped");
        int count = in.checkCount("must-be-mapped count", in.uint("must-be-mapped count", 16), 8);
        List<Long> guids = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            long guid = in.packed64("GUID");
            in.note(in.isTraced() ? known.path(guid) : null);
            guids.add(guid);
        }
        in.end();
        return guids;
    }

    /** Whether its spawn record holds what only a player controller adds. */
    @Internal
    public boolean isOfController() {
        return classBytes.byteLength() == CONTROLLER_BYTES || classBytes.byteLength() == CONTROLLER_BYTES_WITH_ID;
    }

    public ActorBunch withBlocks(List<ContentBlock> replacements) {
        return new ActorBunch(mustBeMapped, spawn, classBytes, replacements);
    }

    /** The flags that a bunch with this payload must have. */
    public int bunchFlags() {
        return (spawn == null ? 0 : Bunch.OPEN) | (mustBeMapped.isEmpty() ? 0 : Bunch.MUST_BE_MAPPED);
    }

    public Bits toBits(Direction direction, Profile profile) {
        BitWriter out = new BitWriter();
        if (!mustBeMapped.isEmpty()) {
            out.uint(mustBeMapped.size(), 16);
            mustBeMapped.forEach(out::packed);
        }
        if (spawn != null) {
            spawn.write(out, profile);
        }
        out.bits(classBytes);
        for (ContentBlock block : blocks) {
            block.write(out, direction, profile);
        }
        return out.toBits();
    }
}

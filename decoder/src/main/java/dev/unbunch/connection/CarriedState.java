package dev.unbunch.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.infer.Versions;
import dev.unbunch.json.JsonFileException;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.ProfileJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a later file of a ring needs to know of a connection in order to be read alone.
 *
 * @param versions those that the profile may stand for; null in a block that does not say
 * @param actors the open actors by channel
 */
public record CarriedState(
        Endpoint client,
        Endpoint server,
        Profile profile,
        @Nullable Versions versions,
        String player,
        String map,
        List<NetObject> objects,
        Map<Integer, Spawn> actors) {
    private static final int VERSION = 1;

    public CarriedState rewritten(
            UnaryOperator<Endpoint> address, UnaryOperator<String> name, UnaryOperator<String> path) {
        return new CarriedState(
                address.apply(client),
                address.apply(server),
                profile,
                versions,
                name.apply(player),
                path.apply(map),
                objects.stream()
                        .map(object -> new NetObject(
                                object.guid(),
                                object.outerGuid(),
                                path.apply(object.name()),
                                object.checksum(),
                                object.noLoad()))
                        .toList(),
                actors);
    }

    public byte[] toBytes() {
        BitWriter out = new BitWriter().uint(VERSION, 8);
        for (Endpoint end : List.of(client, server)) {
            out.uint(end.high(), 64).uint(end.low(), 64).uint(end.port(), 16);
        }
        out.string(ProfileJson.write(profile)).string(player).string(map).int32(objects.size());
        objects.forEach(object -> out.packed(object.guid())
                .packed(object.outerGuid())
                .string(object.name())
                .uint(object.checksum(), 64)
                .uint(object.noLoad() ? 1 : 0, 8));
        out.int32(actors.size());
        actors.forEach(
                (channel, spawn) -> out.packed(channel).packed(spawn.actor()).packed(spawn.archetype()));
        if (versions != null) {
            out.uint(versions.mask(), Long.SIZE);
        }
        return out.toBits().toBytes();
    }

    /** Empty for a damaged block or a later version: the packets still decode, only with fewer names. */
    public static Optional<CarriedState> read(Bits bits) {
        BitReader in = new BitReader(bits);
        try {
            if (in.uint("version", 8) != VERSION) {
                return Optional.empty();
            }
            Endpoint client = readEndpoint(in);
            Endpoint server = readEndpoint(in);
            Profile profile = ProfileJson.read(in.string("profile").getBytes(UTF_8));
            String player = in.string("player");
            String map = in.string("map");
            List<NetObject> objects = new ArrayList<>();
            for (int left = in.checkCount("objects", in.int32("objects"), 8); left > 0; left--) {
                objects.add(new NetObject(
                        in.packed64("GUID"),
                        in.packed64("outer"),
                        in.string("name"),
                        in.signed("checksum", 64),
                        in.uint("no load", 8) != 0));
            }
            Map<Integer, Spawn> actors = new LinkedHashMap<>();
            for (int left = in.checkCount("actors", in.int32("actors"), 8); left > 0; left--) {
                actors.put(in.packed("channel"), new Spawn(in.packed64("actor"), in.packed64("archetype"), 0, null));
            }
            actors.keySet().removeIf(channel -> channel >= profile.limits().maxChannels());
            Versions versions = in.remaining() < Long.SIZE ? null : new Versions(in.unsigned("versions", Long.SIZE));
            return Optional.of(new CarriedState(client, server, profile, versions, player, map, objects, actors));
        } catch (WireException | JsonFileException e) {
            return Optional.empty();
        }
    }

    private static Endpoint readEndpoint(BitReader in) {
        return new Endpoint(in.unsigned("address", 64), in.unsigned("address", 64), in.uint("port", 16));
    }
}

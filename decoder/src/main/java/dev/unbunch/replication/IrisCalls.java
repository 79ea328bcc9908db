package dev.unbunch.replication;

import dev.unbunch.iris.Blob;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.layout.Linker;
import dev.unbunch.net.Direction;
import dev.unbunch.schema.Rpc;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.stock.Ancestry;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Names one connection's Iris calls, which go by their number among the RPCs of their class. With no schema, a class is
 * taken to descend from the engine's class that its name ends in, until a call does not fit that.
 */
final class IrisCalls {
    private static final List<String> NAMESAKES = List.of("PlayerController", "Character", Ancestry.ABILITY_SYSTEM);
    private static final int MAX_CLASSES = 4096;

    /** {@code guessed} is set if only the class's name suggests these functions. */
    private record Functions(List<Rpc> rpcs, @Nullable String ancestor, boolean guessed) {
        static final Functions NONE = new Functions(List.of(), null, false);
    }

    private final Connection connection;
    private final ClassSources sources;
    private final Map<String, Functions> byClass = new HashMap<>();

    IrisCalls(Connection connection, ClassSources sources) {
        this.connection = connection;
        this.sources = sources;
    }

    /** The nearest of the engine's classes that the schema shows the object to be. */
    @Nullable
    String ancestorOf(ReplicatedObject object, IrisLayout layout) {
        return functionsOf(object, false, layout).ancestor;
    }

    /** {@code controller} says whether the object's creation had a player controller's data. */
    MemberValue name(
            Blob.Call call, ReplicatedObject object, boolean controller, Direction direction, IrisLayout layout) {
        Functions functions = call.group() == 0 ? functionsOf(object, controller, layout) : Functions.NONE;
        Rpc rpc = call.function() < functions.rpcs.size() ? functions.rpcs.get(call.function()) : null;
        if (rpc != null && !fits(rpc, call, direction)) {
            // The numbers are shifted, as by an edit of the engine or another build, so none of them is to be trusted.
            byClass.put(keyOf(object, controller), new Functions(List.of(), functions.ancestor, false));
            rpc = null;
        }
        Value parameters = rpc != null && rpc.parameters().isEmpty() ? Struct.EMPTY : null;
        return new MemberValue(
                call.function(),
                rpc == null ? null : rpc.name(),
                null,
                call.parameters(),
                parameters,
                rpc != null && functions.guessed,
                false);
    }

    private static boolean fits(Rpc rpc, Blob.Call call, Direction direction) {
        return (rpc.target() != Rpc.Target.SERVER) == direction.fromServer()
                && rpc.reliable() == call.kind().reliable()
                && rpc.parameters().isEmpty() == call.parameters().isEmpty();
    }

    private static String keyOf(ReplicatedObject object, boolean controller) {
        return (controller ? "+" : "-") + Objects.toString(object.declaration(), object.label());
    }

    private Functions functionsOf(ReplicatedObject object, boolean controller, IrisLayout layout) {
        String label = object.label();
        String key = keyOf(object, controller);
        if (label == null || (byClass.size() >= MAX_CLASSES && !byClass.containsKey(key))) {
            return Functions.NONE;
        }
        return byClass.computeIfAbsent(key, unused -> {
            Linker linker =
                    sources.linkers.of(sources.schemas.apply(connection), connection.profile(), layout.release());
            String declared = Objects.toString(object.declaration(), object.className());
            String ancestor = declared == null ? null : linker.stockAncestor(declared);
            if (declared != null && (ancestor != null || object.declaration() != null)) {
                return new Functions(linker.functions(declared), ancestor, false);
            }
            String stem = label.replaceFirst("_C$", "");
            String namesake = controller
                    ? NAMESAKES.get(0)
                    : NAMESAKES.stream().filter(stem::endsWith).findFirst().orElse(null);
            return namesake == null ? Functions.NONE : new Functions(linker.functions(namesake), null, true);
        });
    }
}

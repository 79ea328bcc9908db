package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.CppRpc.Parameter;
import dev.unbunch.project.cpp.CppRpc.Target;
import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a {@code UFUNCTION}. Its specifiers make it an RPC, whatever its name suggests. */
final class RpcReader {
    private static final int MAX_PARAMETERS = 255;
    private static final Parameter UNREADABLE = new Parameter(CppType.UNREADABLE.name(), CppType.UNREADABLE);

    private RpcReader() {}

    /** Null if the function is no RPC. */
    static @Nullable CppRpc read(Marker marker, List<Token> statement, String owner, Guard around, Findings found) {
        boolean unusual =
                Stream.of("ServiceRequest", "ServiceResponse", "Remote").anyMatch(marker::has);
        if (!unusual && Stream.of("Server", "Client", "NetMulticast").noneMatch(marker::has)) {
            return null;
        }
        Target target =
                marker.has("NetMulticast") ? Target.MULTICAST : marker.has("Client") ? Target.CLIENT : Target.SERVER;
        // An RPC returns nothing, and macros with brackets of their own come before that.
        List<Token> signature = Tokens.from(statement, Tokens.find(statement, "void") + 1);
        int brackets = Tokens.find(signature, token -> token.is(Kind.PARENTHESES));
        Token name = Tokens.at(signature, brackets - 1);
        boolean named = name.is(Kind.WORD) && signature.size() < statement.size();
        List<Parameter> parameters = named ? parameters(signature.get(brackets).inner()) : List.of(UNREADABLE);
        boolean undecided = marker.undecided(around) || Tokens.undecided(statement, around);
        String what = owner + "::" + name.text();
        if (!named) {
            found.problem(marker.word(), "an RPC of " + owner + " could not be read");
        } else if (unusual) {
            found.problem(marker.word(), what + " is sent, but is not Server, Client or NetMulticast");
        } else if (undecided) {
            found.undecided(marker.word(), what);
        } else if (parameters.contains(UNREADABLE)) {
            found.problem(marker.word(), "a parameter of " + what + " could not be read");
        }
        return new CppRpc(
                named ? name.text() : CppType.UNREADABLE.name(),
                target,
                marker.has("Reliable"),
                parameters,
                !named || unusual || undecided,
                found.place(marker.word()));
    }

    /** The list ends at the first one that cannot be read, since nothing after it can be decoded. */
    private static List<Parameter> parameters(List<Token> tokens) {
        List<Parameter> parameters = new ArrayList<>();
        if (tokens.isEmpty() || (tokens.size() == 1 && tokens.get(0).is("void"))) {
            return parameters;
        }
        Cursor in = new Cursor(tokens);
        do {
            CppType type = Types.read(in);
            Token name = in.take();
            if (in.accept("=")) {
                in.skipValue();
            }
            boolean ended = in.atEnd() || in.peek().is(",");
            if (type == null || !name.is(Kind.WORD) || !ended || parameters.size() == MAX_PARAMETERS) {
                parameters.add(UNREADABLE);
                break;
            }
            parameters.add(new Parameter(name.text(), type));
        } while (in.accept(","));
        return parameters;
    }
}

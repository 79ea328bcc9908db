package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a specialization of {@code TStructOpsTypeTraits}, which alone says that a struct serializes itself. */
final class TraitsReader {
    private static final String SERIALIZER = "WithNetSerializer";
    private static final String DELTA_SERIALIZER = "WithNetDeltaSerializer";
    static final Set<String> NET_TRAITS = Set.of(SERIALIZER, DELTA_SERIALIZER);

    private TraitsReader() {}

    /** Does nothing if the statement is some other template. */
    static void read(List<Token> statement, Findings found) {
        int start = Tokens.find(statement, "TStructOpsTypeTraits");
        Token body = Tokens.at(statement, statement.size() - 1);
        if (!Tokens.at(statement, start - 1).is("struct") || !body.is(Kind.BRACES)) {
            return;
        }
        Token at = statement.get(start);
        Cursor in = new Cursor(statement.subList(start, statement.size() - 1));
        CppType traits = Types.read(in);
        if (traits == null || traits.arguments().size() != 1) {
            found.problem(at, "the struct of a TStructOpsTypeTraits could not be read");
            return;
        }
        String struct = traits.arguments().get(0).toString();
        Map<String, Boolean> stated = new HashMap<>();
        boolean readable = true;
        boolean undecided = false;
        for (List<Token> setting : settings(body.inner())) {
            int name = Tokens.find(setting, token -> NET_TRAITS.contains(token.text()));
            if (name >= 0 && Tokens.at(setting, name + 1).is("=")) {
                Long value = Arithmetic.evaluate(Tokens.from(setting, name + 2), unknown -> null);
                stated.merge(setting.get(name).text(), value == null || value != 0, Boolean::logicalOr);
                readable &= value != null;
                undecided |= Tokens.undecided(setting, Guard.NONE);
            } else if (name >= 0 || setting.get(0).looksLikeMacro()) {
                readable = false;
            }
        }
        // Any base but the engine's own may set either trait.
        boolean engineBase = Tokens.find(in.rest(), token -> token.text().startsWith("TStructOpsTypeTraitsBase")) >= 0;
        readable &= engineBase || stated.containsValue(true) || stated.size() == NET_TRAITS.size();
        if (!readable) {
            found.problem(at, "whether " + struct + " serializes itself could not be read");
        } else if (undecided) {
            found.undecided(at, "whether " + struct + " serializes itself");
        }
        found.traits.add(new CppTraits(
                struct,
                stated.getOrDefault(SERIALIZER, false),
                stated.getOrDefault(DELTA_SERIALIZER, false),
                !readable || undecided,
                found.place(at)));
    }

    /** A trait is an entry of an enum, or a static constant. */
    private static List<List<Token>> settings(List<Token> body) {
        List<List<Token>> settings = new ArrayList<>();
        for (List<Token> statement : Tokens.split(body, ";")) {
            TypeHead head = TypeHead.of(statement);
            settings.addAll(
                    head == null ? List.of(statement) : Tokens.split(head.body().inner(), ","));
        }
        return settings;
    }
}

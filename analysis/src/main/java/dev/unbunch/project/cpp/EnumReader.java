package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.CppEnum.Entry;
import dev.unbunch.project.cpp.CppEnum.Form;
import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Reads the entries of an enum. */
final class EnumReader {
    private EnumReader() {}

    static CppEnum read(TypeHead head, String cppName, boolean namespaced, boolean reflected, Findings found) {
        List<Entry> entries = new ArrayList<>();
        boolean readable = true;
        for (List<Token> written : Tokens.split(head.body().inner(), ",")) {
            List<Token> entry = withoutNotes(written);
            boolean hasValue = entry.size() > 2 && entry.get(1).is("=");
            if (Tokens.at(entry, 0).is(Kind.WORD) && (hasValue || entry.size() == 1)) {
                Expression value = hasValue ? found.expression(Tokens.from(entry, 2), cppName) : null;
                entries.add(new Entry(entry.get(0).text(), value));
            } else {
                readable = false;
            }
        }
        String name = namespaced ? Scopes.last(Scopes.outer(cppName)) : head.name();
        boolean undecided = Tokens.undecided(head.tokens(), Guard.NONE)
                || Tokens.undecided(head.body().inner(), Guard.NONE);
        if (reflected && !readable) {
            found.problem(head.keyword(), "an entry of " + name + " could not be read");
        } else if (reflected && undecided) {
            found.undecided(head.keyword(), name);
        }
        return new CppEnum(
                name,
                cppName,
                head.scoped() ? Form.ENUM_CLASS : namespaced ? Form.NAMESPACED : Form.PLAIN,
                head.bases().isEmpty() ? null : head.bases().get(0),
                entries,
                reflected,
                undecided || !readable,
                found.place(head.keyword()));
    }

    /** Drops {@code UMETA(...)}, deprecations and attributes, which may stand before or after the value. */
    private static List<Token> withoutNotes(List<Token> entry) {
        List<Token> kept = new ArrayList<>();
        Cursor in = new Cursor(entry);
        while (!in.atEnd()) {
            Token token = in.take();
            if ((token.is("UMETA") || token.text().contains("DEPRECATED"))
                    && in.peek().is(Kind.PARENTHESES)) {
                in.take();
            } else if (!token.is(Kind.SQUARE_BRACKETS) || kept.size() > 1) {
                kept.add(token);
            }
        }
        return kept;
    }
}

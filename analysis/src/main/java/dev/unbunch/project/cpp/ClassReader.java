package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.CppMember.Replication;
import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the members of one reflected class or struct. */
final class ClassReader {
    private static final Set<String> WITHOUT_STORAGE = Set.of("static", "using", "typedef", "friend", "operator");
    private static final Set<String> TYPE_KEYWORDS = Set.of("class", "struct", "enum", "union");

    private final Findings found;
    private final Token marker;
    private final TypeHead head;
    private final String scope;
    private final List<CppMember> members = new ArrayList<>();
    private final List<CppRpc> rpcs = new ArrayList<>();
    private final Offsets offsets = new Offsets();

    /** Whether it is unknown how much of the current byte is used, and so which of the next bit fields share one. */
    private boolean packingUnknown;

    private boolean afterBitField;
    private boolean uncertain;

    /** What follows a member's type. */
    private record Declarator(String name, @Nullable Expression arraySize, boolean bitField) {}

    ClassReader(Findings found, Token marker, TypeHead head, String scope) {
        this.found = found;
        this.marker = marker;
        this.head = head;
        this.scope = scope;
    }

    void property(Marker property, List<Token> statement) {
        Cursor in = new Cursor(statement);
        CppType type = Types.read(in);
        String name = in.peek().is(Kind.WORD) ? in.peek().text() : CppType.UNREADABLE.name();
        Declarator declarator = type == null ? null : declarator(in, type);
        boolean readable = declarator != null;
        if (type == null || declarator == null) {
            type = CppType.UNREADABLE;
            declarator = new Declarator(name, null, false);
        }
        boolean undecided = property.undecided(marker.guard()) || Tokens.undecided(statement, marker.guard());
        boolean orderUnknown = declarator.bitField() && packingUnknown;
        Replication replication = property.replication();
        String what = head.name() + "::" + name;
        if (!property.brackets().is(Kind.PARENTHESES)) {
            uncertain = true;
            found.problem(property.word(), "a UPROPERTY of " + head.name() + " has no brackets");
        } else if (marker.is("USTRUCT")
                ? replication != Replication.NOT_REPLICATED
                : replication == Replication.REPLICATED) {
            if (!readable) {
                found.problem(property.word(), "the declaration of " + what + " could not be read");
            } else if (undecided) {
                found.undecided(property.word(), what);
            } else if (orderUnknown) {
                found.problem(property.word(), "it is not known which bit fields share a byte with " + what);
            }
        }
        int rank = declarator.bitField() ? offsets.bitField(Types.bits(type), 1) : offsets.whole();
        placed(declarator.bitField(), undecided);
        members.add(new CppMember(
                name,
                type,
                declarator.arraySize(),
                declarator.bitField(),
                rank,
                replication,
                property.word().guard().editorOnly(),
                !readable || undecided || orderUnknown,
                found.place(property.word())));
    }

    private @Nullable Declarator declarator(Cursor in, CppType type) {
        Token name = in.take();
        Expression size =
                in.peek().is(Kind.SQUARE_BRACKETS) ? found.expression(in.take().inner(), scope) : null;
        boolean bitField = in.accept(":");
        if (!name.is(Kind.WORD) || (bitField && (!in.accept("1") || Types.bits(type) == 0))) {
            return null;
        }
        if (in.accept("=") || in.peek().is(Kind.BRACES)) {
            in.skipValue();
        }
        return in.atEnd() ? new Declarator(name.text(), size, bitField) : null;
    }

    void function(Marker function, List<Token> statement) {
        CppRpc rpc = RpcReader.read(function, statement, head.name(), marker.guard(), found);
        if (rpc != null) {
            rpcs.add(rpc);
        }
    }

    /** A statement with no marker is not sent, but it may fill a byte of bit fields, or end one. */
    void unmarked(List<Token> statement) {
        if (!takesStorage(statement)) {
            return;
        }
        boolean undecided = Tokens.undecided(statement, marker.guard());
        Cursor in = new Cursor(statement);
        CppType type = Types.read(in);
        if (type == null || !(in.peek().is(":") || in.peek(1).is(":"))) {
            offsets.whole();
            placed(false, undecided);
            return;
        }
        for (List<Token> declarator : Tokens.split(in.rest(), ",")) {
            int colon = Tokens.find(declarator, ":");
            int value = Tokens.find(declarator, token -> token.is("=") || token.is(Kind.BRACES));
            List<Token> widthTokens = declarator.subList(colon + 1, value > colon ? value : declarator.size());
            Long width = colon < 0 ? null : Arithmetic.evaluate(widthTokens, name -> null);
            int storage = Types.bits(type);
            if (width != null && width > 0 && width <= storage) {
                offsets.bitField(storage, width.intValue());
                placed(true, undecided);
            } else {
                // A width of 0 ends the byte. Any other is a constant, or its type is an enum of unknown size.
                boolean ends = colon < 0 || (width != null && width == 0);
                offsets.whole();
                placed(!ends, undecided || !ends);
            }
        }
    }

    private void placed(boolean bitField, boolean doubtful) {
        packingUnknown = doubtful ? bitField || afterBitField : bitField && packingUnknown;
        afterBitField = bitField || (doubtful && afterBitField);
    }

    private static boolean takesStorage(List<Token> statement) {
        boolean forwardDeclaration = statement.size() == 2
                && TYPE_KEYWORDS.contains(statement.get(0).text())
                && statement.get(1).is(Kind.WORD);
        if (forwardDeclaration || Tokens.find(statement, token -> WITHOUT_STORAGE.contains(token.text())) >= 0) {
            return false;
        }
        int templates = 0;
        for (Token token : statement) {
            templates += token.is("<") ? 1 : token.is(">") ? -1 : 0;
            if (token.is("=") || token.is(":")) {
                break;
            } else if (token.is(Kind.PARENTHESES) && templates == 0) {
                // These are a function's parameters, unless they hold the name of a pointer to one.
                return Tokens.at(token.inner(), 0).is("*");
            }
        }
        return true;
    }

    CppClass finish() {
        if (Tokens.undecided(List.of(marker), Guard.NONE) || Tokens.undecided(head.tokens(), Guard.NONE)) {
            uncertain = true;
            found.undecided(marker, head.name());
        }
        List<String> bases = head.bases().stream().map(CppType::toString).toList();
        if (!bases.isEmpty() && head.bases().get(0).equals(CppType.UNREADABLE)) {
            uncertain = true;
            found.problem(marker, "the parent of " + head.name() + " could not be read");
        }
        CppClass.Kind kind = marker.is("USTRUCT")
                ? CppClass.Kind.STRUCT
                : marker.is("UINTERFACE") ? CppClass.Kind.INTERFACE : CppClass.Kind.CLASS;
        return new CppClass(
                kind,
                head.name(),
                bases.isEmpty() ? null : bases.get(0),
                bases.stream().skip(1).toList(),
                members,
                rpcs,
                uncertain,
                found.place(marker));
    }
}

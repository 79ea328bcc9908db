package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Splits a file, a namespace or the body of a class into statements, and hands each to its reader. */
final class ScopeReader {
    /** Every name inside a scope repeats it, so its length is bounded. */
    private static final int MAX_SCOPE_CHARS = 255;

    private static final Set<String> ACCESS = Set.of("public", "protected", "private");

    private final Findings found;
    private final Cursor in;
    private final String scope;
    private final boolean inClass;
    private final @Nullable ClassReader reflected;

    private ScopeReader(
            Findings found, List<Token> tokens, String scope, boolean inClass, @Nullable ClassReader reflected) {
        this.found = found;
        this.in = new Cursor(tokens);
        this.scope = scope;
        this.inClass = inClass;
        this.reflected = reflected;
    }

    static void readFile(List<Token> tokens, Findings found) {
        new ScopeReader(found, tokens, "", false, null).read();
    }

    private void read() {
        while (skipSeparators()) {
            if (in.peek().isMarker()) {
                marked();
            } else if (isMacroCall()) {
                in.take(2);
            } else {
                plain(statement());
            }
        }
    }

    /** Returns whether anything is left. */
    private boolean skipSeparators() {
        while (true) {
            if (ACCESS.contains(in.peek().text()) && in.peek(1).is(":")) {
                in.take(2);
            } else if (in.peek().is(";") || (in.peek().text().startsWith("PRAGMA_") && !isMacroCall())) {
                in.take();
            } else {
                return !in.atEnd();
            }
        }
    }

    /** A macro such as {@code GENERATED_BODY()} needs no semicolon, so it is a statement by itself. */
    private boolean isMacroCall() {
        Token next = in.peek();
        boolean macro = next.looksLikeMacro() || next.text().startsWith("DECLARE_");
        return macro && in.peek(1).is(Kind.PARENTHESES) && !next.is(Scopes.last(scope));
    }

    /** Takes tokens up to a semicolon or through a body. It never runs over a marker, whatever went before. */
    private List<Token> statement() {
        List<Token> rest = in.rest();
        int length = 0;
        while (length < rest.size()
                && !rest.get(length).is(";")
                && !rest.get(length).isMarker()) {
            Token token = rest.get(length++);
            Token next = Tokens.at(rest, length);
            // In a constructor's list of initializers, braces are followed by a comma or by the body.
            if ((token.is(Kind.BRACES) && !next.is(",") && !next.is(Kind.BRACES))
                    || (ACCESS.contains(next.text())
                            && Tokens.at(rest, length + 1).is(":"))) {
                break;
            }
        }
        return in.take(length);
    }

    private void marked() {
        Marker marker = new Marker(in.take(), in.peek().is(Kind.PARENTHESES) ? in.take() : Token.END);
        skipSeparators();
        List<Token> statement = statement();
        switch (marker.word().text()) {
            case "UPROPERTY" -> {
                if (reflected != null) {
                    reflected.property(marker, statement);
                } else if (marker.replication() == CppMember.Replication.REPLICATED) {
                    found.problem(marker.word(), "a replicated property is outside any UCLASS that could be read");
                }
            }
            case "UFUNCTION" -> {
                // The functions of an interface are in its unmarked class, and take no field index.
                if (reflected != null) {
                    reflected.function(marker, statement);
                }
            }
            case "UENUM" -> reflectedEnum(marker, statement);
            default -> reflectedClass(marker, statement);
        }
    }

    private void reflectedClass(Marker marker, List<Token> statement) {
        TypeHead head = TypeHead.of(statement);
        if (head == null || head.name().isEmpty() || head.keyword().is("enum")) {
            found.problem(marker.word(), marker.word().text() + " is not followed by a definition that could be read");
            return;
        }
        ClassReader members = new ClassReader(found, marker.word(), head, inner(head.name(), head.body()));
        enter(head.name(), head.body(), true, members);
        found.classes.add(members.finish());
    }

    private void reflectedEnum(Marker marker, List<Token> statement) {
        boolean namespaced = Tokens.at(statement, 0).is("namespace");
        String namespace = namespaced ? Tokens.at(statement, 1).text() : "";
        TypeHead head = TypeHead.of(namespaced ? Tokens.at(statement, 2).inner() : statement);
        if (head == null || head.name().isEmpty() || !head.keyword().is("enum")) {
            found.problem(marker.word(), "UENUM is not followed by an enum that could be read");
            return;
        }
        String cppName = inner(Scopes.join(namespace, head.name()), head.body());
        found.enums.add(EnumReader.read(head, cppName, namespaced, true, found));
    }

    private void plain(List<Token> statement) {
        Token last = Tokens.at(statement, statement.size() - 1);
        int namespace = Tokens.find(statement, "namespace");
        if (Tokens.find(statement, "template") >= 0) {
            TraitsReader.read(statement, found);
            return;
        }
        if (!inClass
                && last.is(Kind.BRACES)
                && (namespace >= 0 || Tokens.at(statement, 1).is("\"C\""))) {
            String name = namespace < 0 ? null : new Cursor(Tokens.from(statement, namespace + 1)).name();
            enter(name == null ? "" : name, last, false, null);
            return;
        }
        TypeHead head = TypeHead.of(statement);
        if (head != null && head.keyword().is("enum")) {
            String name = head.name().isEmpty() ? "(unnamed)" : head.name();
            found.enums.add(EnumReader.read(head, inner(name, head.body()), false, false, found));
        } else if (head != null) {
            enter(head.name(), head.body(), true, null);
            if (reflected != null && head.name().isEmpty()) {
                reflected.unmarked(statement);
            }
        } else if (!function(statement)) {
            ConstantReader.read(statement, scope, inClass, found);
            if (reflected != null) {
                reflected.unmarked(statement);
            }
        }
    }

    /** Reads a constructor or a lifetime function. Returns whether the statement is one. */
    private boolean function(List<Token> statement) {
        Token body = Tokens.at(statement, statement.size() - 1);
        int parameters = Tokens.find(statement, token -> token.is(Kind.PARENTHESES));
        if (parameters < 1 || !body.is(Kind.BRACES)) {
            return false;
        }
        Token name = statement.get(parameters - 1);
        boolean qualified = Tokens.at(statement, parameters - 2).is("::");
        String owner = qualified ? Tokens.at(statement, parameters - 3).text() : Scopes.last(scope);
        if (name.is(owner)) {
            String locals = inner(qualified ? Scopes.join(owner, owner) : owner, name);
            ConstructorReader.read(name, Tokens.from(statement, parameters + 1), locals, found);
            return true;
        } else if (name.is("GetLifetimeReplicatedProps")) {
            LifetimeReader.read(Scopes.last(inner(owner, name)), body, found);
            return true;
        }
        return false;
    }

    private void enter(String name, Token body, boolean isClass, @Nullable ClassReader members) {
        new ScopeReader(found, body.inner(), inner(name, body), isClass, members).read();
    }

    private String inner(String name, Token at) {
        if (scope.length() + name.length() > MAX_SCOPE_CHARS) {
            throw new UnreadableException(
                    at.line(), "a name and its scopes are longer than " + MAX_SCOPE_CHARS + " characters");
        }
        return Scopes.join(scope, name);
    }
}

package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.CppConstructor.Quantization;
import dev.unbunch.project.cpp.CppConstructor.Subobject;
import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds a constructor's default subobjects and the precision of its movement. Functions that it calls are not read. */
final class ConstructorReader {
    private static final Set<String> CREATORS = Set.of("CreateDefaultSubobject", "CreateOptionalDefaultSubobject");
    private static final Set<String> OWN_MOVEMENT = Set.of("ReplicatedMovement", "GetReplicatedMovement_Mutable()");
    private static final Set<String> VECTOR_LEVELS = Set.of("RoundWholeNumber", "RoundOneDecimal", "RoundTwoDecimals");
    private static final Set<String> ROTATOR_LEVELS = Set.of("ByteComponents", "ShortComponents");
    private static final Map<String, Quantization> QUANTIZATIONS = Map.of(
            "LocationQuantizationLevel", Quantization.LOCATION,
            "VelocityQuantizationLevel", Quantization.VELOCITY,
            "RotationQuantizationLevel", Quantization.ROTATION);

    /** How far a call's template arguments may reach. */
    private static final int MAX_CALL_TOKENS = 32;

    private final Token owner;
    private final String scope;
    private final Findings found;
    private final List<Subobject> subobjects = new ArrayList<>();
    private final List<Subobject> replacements = new ArrayList<>();
    private final Map<Quantization, String> movement = new EnumMap<>(Quantization.class);

    private ConstructorReader(Token owner, String scope, Findings found) {
        this.owner = owner;
        this.scope = scope;
        this.found = found;
    }

    /** The tokens are the initializers and then the body. The scope is that of the body's own constants. */
    static void read(Token owner, List<Token> tokens, String scope, Findings found) {
        ConstructorReader reader = new ConstructorReader(owner, scope, found);
        List<Statement> body = Statement.of(tokens.get(tokens.size() - 1));
        reader.findCalls(tokens);
        reader.findMovement(body);
        if (!reader.subobjects.isEmpty() || !reader.replacements.isEmpty() || !reader.movement.isEmpty()) {
            reader.findConstants(body);
            found.constructors.add(new CppConstructor(
                    owner.text(),
                    reader.agreed(reader.subobjects),
                    reader.agreed(reader.replacements),
                    reader.movement,
                    found.place(owner)));
        }
    }

    /** A variable counts as a constant if it is given its value once, before anything else mentions it. */
    private void findConstants(List<Statement> body) {
        Set<String> mentioned = new HashSet<>();
        for (Statement statement : body) {
            String first = statement.at(0).text();
            if (statement.at(1).is("=")) {
                boolean uncertain = statement.conditional() || mentioned.contains(first);
                List<Token> value = Tokens.from(statement.tokens(), 2);
                found.constant(Scopes.join(scope, first), CppType.UNREADABLE, value, scope, uncertain);
            } else {
                ConstantReader.read(statement.tokens(), scope, false, found);
            }
            mention(statement.tokens(), mentioned);
        }
    }

    private static void mention(List<Token> tokens, Set<String> mentioned) {
        for (Token token : tokens) {
            mentioned.add(token.text());
            mention(token.inner(), mentioned);
        }
    }

    private void findCalls(List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean ofAnother = Tokens.at(tokens, i - 1).is("->")
                    && !Tokens.at(tokens, i - 2).is("this");
            boolean creates = CREATORS.contains(token.text()) && !ofAnother;
            if (creates || token.is("SetDefaultSubobjectClass")) {
                call(tokens.subList(i, Math.min(tokens.size(), i + MAX_CALL_TOKENS)), creates);
            }
            findCalls(token.inner());
        }
    }

    private void call(List<Token> tokens, boolean creates) {
        Token function = tokens.get(0);
        Cursor in = new Cursor(tokens);
        CppType called = Types.read(in);
        List<List<Token>> arguments = Tokens.split(in.peek().inner(), ",");
        if (arguments.size() > 1 && Tokens.text(arguments.get(0)).equals("this")) {
            arguments = arguments.subList(1, arguments.size());
        }
        String className = "";
        if (called != null && !called.arguments().isEmpty()) {
            // With two arguments, the first is only the type that is returned.
            className = called.arguments().get(called.arguments().size() - 1).name();
        } else if (!creates
                && arguments.size() == 2
                && Tokens.text(arguments.get(1)).endsWith("::StaticClass()")) {
            className = Scopes.outer(Tokens.text(arguments.get(1)));
        }
        if (className.isEmpty() || arguments.isEmpty()) {
            found.problem(function, "the class in a " + function.text() + " of " + owner.text() + " could not be read");
            return;
        }
        Expression name = found.expression(arguments.get(0), scope);
        if (!creates && Tokens.undecided(List.of(function), owner.guard())) {
            found.undecided(function, "the class of " + owner.text() + "'s subobject " + name.text());
        }
        (creates ? subobjects : replacements).add(new Subobject(name, className));
    }

    /** Leaves out a name to which different branches give different classes. */
    private List<Subobject> agreed(List<Subobject> all) {
        Map<String, List<Subobject>> byName = new LinkedHashMap<>();
        all.forEach(each -> byName.computeIfAbsent(each.name().text(), name -> new ArrayList<>())
                .add(each));
        List<Subobject> agreed = new ArrayList<>();
        byName.forEach((name, candidates) -> {
            if (candidates.stream().map(Subobject::className).distinct().count() == 1) {
                agreed.add(candidates.get(0));
            } else {
                found.problem(owner, owner.text() + " gives its subobject " + name + " more than one class");
            }
        });
        return agreed;
    }

    /** The movement is changed in place, through a reference, or in a copy that is then set. */
    private void findMovement(List<Statement> body) {
        Set<String> own = new HashSet<>(OWN_MOVEMENT);
        Map<String, List<Statement>> copies = new HashMap<>();
        for (Statement statement : body) {
            List<Token> tokens = Tokens.from(statement.tokens(), statement.at(0).is("this") ? 2 : 0);
            int equals = Tokens.find(tokens, "=");
            if (equals >= 3 && QUANTIZATIONS.containsKey(tokens.get(equals - 1).text())) {
                String target = Tokens.text(tokens.subList(0, equals - 2));
                if (own.contains(target)) {
                    assign(statement, false);
                } else {
                    copies.computeIfAbsent(target, name -> new ArrayList<>()).add(statement);
                }
            } else if (equals >= 2 && tokens.get(equals - 2).is("&")) {
                if (own.contains(Tokens.text(Tokens.from(tokens, equals + 1)).replace("this -> ", ""))) {
                    own.add(tokens.get(equals - 1).text());
                }
            } else if (Tokens.at(tokens, 0).is("SetReplicatedMovement")
                    && Tokens.at(tokens, 1).is(Kind.PARENTHESES)) {
                List<Statement> assignments =
                        copies.remove(Tokens.text(tokens.get(1).inner()));
                if (assignments != null) {
                    assignments.forEach(assignment -> assign(assignment, statement.conditional()));
                }
            }
        }
    }

    private void assign(Statement assignment, boolean conditional) {
        int equals = Tokens.find(assignment.tokens(), "=");
        Token member = assignment.at(equals - 1);
        Quantization quantization = QUANTIZATIONS.getOrDefault(member.text(), Quantization.LOCATION);
        Cursor value = new Cursor(Tokens.from(assignment.tokens(), equals + 1));
        String name = value.name();
        String level = name != null && value.atEnd() ? Scopes.last(name) : "";
        Set<String> levels = quantization == Quantization.ROTATION ? ROTATOR_LEVELS : VECTOR_LEVELS;
        if (levels.contains(level) && !conditional && !assignment.conditional()) {
            movement.put(quantization, level);
        } else {
            movement.remove(quantization);
            found.problem(member, "the " + member.text() + " of " + owner.text() + " is not a plain constant");
        }
    }
}

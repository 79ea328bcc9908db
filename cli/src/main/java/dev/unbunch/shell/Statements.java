package dev.unbunch.shell;

import dev.unbunch.terminal.CommandException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts input into statements. A command ends with its line, SQL runs on over lines, and a semicolon ends either. */
final class Statements {
    private static final Pattern SQL = Pattern.compile(
            "(?is)\\s*(\\(|(select|with|from|values|table|summarize|explain|pivot|unpivot|create|drop|insert|update|delete|copy|pragma|show\\s+(all\\s+)?tables|describe\\s+(select|from|with))\\b).*");

    private static final Pattern PLOTTED =
            Pattern.compile("(?is)(\\s*plot\\s[^'\"]*?)(?<!\\S)((?:select|with|from)\\s.*)");

    private Statements() {}

    static boolean isSql(String statement) {
        return SQL.matcher(statement).matches();
    }

    /** Where the first statement's text ends, or -1 if it has not ended yet. An empty line ends SQL too. */
    static int end(String text) {
        boolean sql = isSql(text);
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (quote != 0 && (sql || character != '\n')) {
                quote = character == quote ? 0 : quote;
            } else if (sql && text.startsWith("--", i)) {
                i = text.indexOf('\n', i) < 0 ? text.length() : text.indexOf('\n', i) - 1;
            } else if (character == '\'' || character == '"') {
                quote = character;
            } else if (character == ';' || (character == '\n' && (!sql || text.startsWith("\n", i + 1)))) {
                return i;
            }
        }
        return -1;
    }

    /** Text without the blank lines and comment lines at its start. */
    static String skipComments(String text) {
        String rest = text.stripLeading();
        while (rest.startsWith("#") || rest.startsWith("--")) {
            rest = rest.indexOf('\n') < 0
                    ? ""
                    : rest.substring(rest.indexOf('\n')).stripLeading();
        }
        return rest;
    }

    /** As {@link #words}, but the query at the end of {@code plot} is one word, even with no quotes around it. */
    static List<String> wordsAroundSql(String command) {
        Matcher plot = PLOTTED.matcher(command);
        return plot.matches()
                ? Stream.concat(words(plot.group(1)).stream(), Stream.of(plot.group(2)))
                        .toList()
                : words(command);
    }

    /** A command's words. Quotes group them, and a backslash escapes a space, so Windows paths need no doubling. */
    static List<String> words(String command) {
        List<String> words = new ArrayList<>();
        Matcher piece = Pattern.compile("\\G(?:(\\s+)|'([^']*)'|\"([^\"]*)\"|\\\\( )|([^\\s'\"]))")
                .matcher(command + " ");
        StringBuilder word = null;
        int end = 0;
        for (; piece.find(); end = piece.end()) {
            if (piece.group(1) == null) {
                word = (word == null ? new StringBuilder() : word)
                        .append(IntStream.rangeClosed(2, 5)
                                .mapToObj(piece::group)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElseThrow());
            } else if (word != null) {
                words.add(word.toString()
                        .replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(System.getProperty("user.home", "~"))));
                word = null;
            }
        }
        if (end <= command.length()) {
            throw CommandException.usage("a quotation mark is not closed");
        }
        return words;
    }
}

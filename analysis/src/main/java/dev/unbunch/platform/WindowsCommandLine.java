package dev.unbunch.platform;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Windows program gets its command line as one text, and splits it itself. Java would first turn each character outside the
 * system's code page into a question mark, so the splitting is done here, by the rules of Microsoft's C library.
 */
final class WindowsCommandLine {
    private WindowsCommandLine() {}

    static String quote(String word) {
        // Backslashes are special only before a quote.
        // A quote is doubled, since cmd would take \" for the end of the text.
        return word.matches("[\\w./\\\\:-]+")
                ? word
                : '"' + word.replaceAll("(\\\\+)(?=\"|\\z)", "$1$1").replace("\"", "\"\"") + '"';
    }

    /** The words of a line. One with a wildcard outside quotes stands for the files that match it, if there are any. */
    static List<String> arguments(String line) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < line.length()) {
            at = isBlank(line.charAt(at)) ? at + 1 : readWord(line, at, words);
        }
        return words;
    }

    /** Returns where the word ends. */
    private static int readWord(String line, int start, List<String> words) {
        StringBuilder word = new StringBuilder();
        boolean quoted = false;
        boolean wild = false;
        int backslashes = 0;
        int at = start;
        for (; at < line.length() && (quoted || !isBlank(line.charAt(at))); at++) {
            char character = line.charAt(at);
            if (character != '"') {
                word.append(character);
                wild |= !quoted && (character == '*' || character == '?');
            } else {
                word.setLength(word.length() - (backslashes + 1) / 2);
                if (backslashes % 2 == 1) {
                    word.append('"');
                } else if (quoted && line.startsWith("\"", at + 1)) {
                    word.append('"');
                    at++;
                } else {
                    quoted = !quoted;
                }
            }
            backslashes = character == '\\' ? backslashes + 1 : 0;
        }
        List<String> files = wild ? matching(word.toString()) : List.of();
        words.addAll(files.isEmpty() ? List.of(word.toString()) : files);
        return at;
    }

    private static boolean isBlank(char character) {
        return character == ' ' || character == '\t';
    }

    /** As in cmd, only the last part of a path may have wildcards. */
    private static List<String> matching(String word) {
        String folder = word.substring(0, Math.max(word.lastIndexOf('\\'), word.lastIndexOf('/')) + 1);
        Pattern pattern = Pattern.compile(
                Pattern.quote(word.substring(folder.length()))
                        .replace("*", "\\E.*\\Q")
                        .replace("?", "\\E.\\Q"),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        return Stream.ofNullable(new File(folder.isEmpty() ? "." : folder).list())
                .flatMap(Stream::of)
                .filter(pattern.asMatchPredicate())
                .sorted()
                .map(name -> folder + name)
                .toList();
    }
}

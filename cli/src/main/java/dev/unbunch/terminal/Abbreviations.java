package dev.unbunch.terminal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;

/** Fits text into a width. A name loses its middle, so that the member at its end survives; anything else loses its end. */
public final class Abbreviations {
    private static final String CUT = "...";
    private static final int MIN_HEAD = 4;

    /**
     * A query's cells have no type but text. A name is one or two words, or up to four if the first is an identifier,
     * and perhaps a remark in brackets. It is not JSON or hex.
     */
    private static final Pattern NAME = Pattern.compile(" *+(?![\\[{\"]|\\p{XDigit}++$)"
            + "(?:(?=\\w+?[A-Z_])[^ (]++(?: [^ (]++){0,3}|[^ (]++(?: [^ (]++)?)(?: ?\\([^()]*+\\))*+");

    private Abbreviations() {}

    public static String of(String text, int room) {
        return width(text) <= room
                ? text
                : NAME.matcher(text).matches()
                        ? withoutMiddle(text, room, usualTail(text, room))
                        : head(text, room - CUT.length()) + CUT;
    }

    /** The short forms of those texts that do not fit. Names that would look alike are cut elsewhere, if that tells them apart. */
    static Map<String, String> ofAll(Collection<String> texts, int room) {
        Map<String, List<String>> alike = new TreeMap<>();
        texts.stream()
                .distinct()
                .filter(text -> width(text) > room)
                .forEach(text -> alike.computeIfAbsent(of(text, room), unused -> new ArrayList<>())
                        .add(text));
        Set<String> taken = new HashSet<>(alike.keySet());
        Map<String, String> forms = new HashMap<>();
        alike.forEach((usual, group) -> {
            taken.remove(usual);
            UnaryOperator<String> cut =
                    group.size() > 1 && NAME.matcher(group.get(0)).matches()
                            ? mostTelling(group, room, taken)
                            : text -> usual;
            group.forEach(text -> forms.put(text, cut.apply(text)));
            group.forEach(text -> taken.add(forms.get(text)));
        });
        return forms;
    }

    /** Tries the cuts that keep the member first: a longer end, then the place where the names part, then a shorter end. */
    private static UnaryOperator<String> mostTelling(List<String> names, int room, Set<String> taken) {
        int usual = usualTail(names.get(0), room);
        int kept = room - CUT.length();
        int parting = partingWord(names);
        List<UnaryOperator<String>> cuts = new ArrayList<>();
        IntStream.of(usual, Math.max(usual, kept - MIN_HEAD))
                .forEach(tail -> cuts.add(name -> withoutMiddle(name, room, tail)));
        for (int tail = usual; tail >= 0; tail--) {
            int end = tail;
            if (end <= kept - CUT.length() - 1) {
                cuts.add(name -> CUT + withoutMiddle(name.substring(parting), kept, end));
            }
            cuts.add(name -> withoutMiddle(name, room, end));
        }
        return cuts.stream()
                .max(Comparator.comparingLong(cut -> names.stream()
                        .map(cut)
                        .filter(form -> !taken.contains(form))
                        .distinct()
                        .count()))
                .orElseThrow();
    }

    /** Where the word starts in which the names first differ. */
    private static int partingWord(List<String> names) {
        String first = names.get(0);
        int word = 0;
        for (int at = 1; at < first.length(); at++) {
            int length = at;
            if (!names.stream().allMatch(name -> name.regionMatches(0, first, 0, length))) {
                break;
            } else if (Character.isUpperCase(first.charAt(at)) || "_./".indexOf(first.charAt(at - 1)) >= 0) {
                word = at;
            }
        }
        return word;
    }

    /** The whole member if that leaves a few letters of the class; half of the room if the name has no member. */
    private static int usualTail(String name, int room) {
        int kept = room - CUT.length();
        int member = Math.max(name.lastIndexOf('.'), name.lastIndexOf('/')) + 1;
        return member == 0 ? kept / 2 : Math.max(0, Math.min(width(name.substring(member)), kept - MIN_HEAD));
    }

    private static String withoutMiddle(String name, int room, int tail) {
        if (width(name) <= room) {
            return name;
        }
        String end = reversed(head(reversed(name), tail));
        return head(name, room - CUT.length() - width(end)) + CUT + end;
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private static String head(String text, int room) {
        int end = 0;
        for (int used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
            used += WCWidth.wcwidth(text.codePointAt(end));
            if (used > room) {
                break;
            }
        }
        return text.substring(0, end);
    }

    /** In cells of a terminal: East Asian characters and emoji take two, and combining marks none. */
    static int width(String text) {
        return text.codePoints().map(WCWidth::wcwidth).sum();
    }
}

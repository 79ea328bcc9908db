package dev.unbunch.annotate;

import dev.unbunch.diagnose.Finding;
import dev.unbunch.dissect.PacketTree;
import dev.unbunch.text.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The comments of one frame: first those that people read, and then those that carry its trees to the plug-in. */
final class Comments {
    private static final String READABLE = "[unbunch] ";
    private static final String CARRIER = "[unbunch.lua v" + TreeCarrier.VERSION + "] ";
    private static final Pattern OURS = Pattern.compile("\\[unbunch(\\.lua v\\d+)?] ");

    /** An option holds 65,535 bytes, and a char takes up to three. */
    private static final int MAX_CHARS = 21_000;

    private static final int MAX_READABLE = 2_000;

    private Comments() {}

    /** Whether any version of {@code annotate} wrote it. */
    static boolean isOurs(String comment) {
        return OURS.matcher(comment).lookingAt();
    }

    static List<String> forPeople(List<PacketTree> trees, List<Finding> findings, boolean secondCopy) {
        List<String> comments = new ArrayList<>();
        trees.forEach(
                tree -> comments.add(readable("Unreal connection " + tree.connectionId() + ", " + tree.summary())));
        if (secondCopy) {
            comments.add(readable("The second copy of a packet that was captured twice. Only the first is decoded."));
        }
        findings.forEach(finding -> comments.add(readable(text(finding))));
        return comments;
    }

    static List<String> forPlugin(String carried) {
        List<String> comments = new ArrayList<>();
        for (int start = 0; start < carried.length(); ) {
            int end = Math.min(carried.length(), start + MAX_CHARS);
            end -= end < carried.length() && Character.isLowSurrogate(carried.charAt(end)) ? 1 : 0;
            comments.add(CARRIER + carried.substring(start, end));
            start = end;
        }
        return comments;
    }

    private static String text(Finding finding) {
        String stop = finding.message().endsWith(".") ? " " : ". ";
        return (finding.severity() + " " + finding.code() + ": " + finding.message() + stop + finding.advice()).strip();
    }

    private static String readable(String text) {
        return READABLE + Escapes.clip(Escapes.visible(text), MAX_READABLE);
    }
}

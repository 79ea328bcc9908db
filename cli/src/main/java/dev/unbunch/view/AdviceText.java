package dev.unbunch.view;

import dev.unbunch.advise.Saving;
import dev.unbunch.analysis.SessionReader;
import dev.unbunch.session.Counter;
import dev.unbunch.sql.Measures;
import dev.unbunch.summary.Summary;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints advice for a terminal, or as Markdown. */
public record AdviceText(Console console, boolean markdown, boolean all) {
    private static final String HEADERS_NOTE =
            "A saving includes headers, so it can exceed the payload that 'summary' and 'diff' show.";

    private static final int LISTED = 10;
    private static final int LISTED_DORMANCY = 3;

    /** Prose is wrapped here also where the output has no width. */
    private static final int WIDTH = 80;

    /** Its components are the keys of {@code advise --json}. */
    public record Document(List<Saving> savings, List<Basis> sessions, List<String> warnings) {}

    /** What a session's advice rests on. */
    public record Basis(String session, @Nullable Double readShare, boolean recording, List<String> notes) {}

    public static Document document(SessionReader.Advice advice) {
        return new Document(
                advice.sessions().stream()
                        .flatMap(one -> one.savings().stream())
                        .toList(),
                advice.sessions().stream().map(one -> basis(one.summary())).toList(),
                advice.warnings());
    }

    public static boolean wasRead(Summary summary) {
        return summary.total(Counter.READ_BITS) > 0 && summary.total(Counter.IRIS_BUNCHES) == 0;
    }

    /** For the summary of one session. */
    public static Basis basis(Summary summary) {
        Summary.Session session = summary.sessions().get(0);
        List<String> notes = new ArrayList<>();
        if (!wasRead(summary)) {
            notes.add("No advice can be given, since no property could be decoded: " + whyUnread(summary) + ".");
        } else {
            notes.add("The advice covers only what could be decoded: " + String.join("; ", ReadShare.lines(summary))
                    + ".");
            notes.add(HEADERS_NOTE);
            if (summary.total(Counter.ENCRYPTED_PACKETS) > 0) {
                notes.add("It leaves out "
                        + Units.count(summary.total(Counter.ENCRYPTED_PACKETS), "encrypted or compressed packet")
                        + ".");
            }
            if (summary.total(Counter.UNKNOWN_ACTORS) > 0) {
                notes.add("It leaves out " + Units.count(summary.total(Counter.UNKNOWN_ACTORS), "actor")
                        + " whose class is unknown, since the capture lacks the bunch that opened the channel.");
            }
            if (session.recording() != null) {
                notes.add(
                        "This is a recording. Sizes are as they would be on the wire, but the rates are the recording's: it may have fewer updates than a player gets (demo.RecordHz), and more actors.");
            }
            if (summary.window() != null) {
                notes.add("It counts " + summary.window() + ".");
            }
            double seconds =
                    summary.window() == null ? session.duration() : Measures.trafficSeconds(summary.connections());
            if (seconds < 10) {
                notes.add((summary.window() == null ? "The session" : "That") + " lasts only " + Units.duration(seconds)
                        + ", so its rates may not be typical, and it cannot show dormancy.");
            }
        }
        return new Basis(session.session(), summary.readShare(), session.recording() != null, notes);
    }

    private static String whyUnread(Summary summary) {
        if (summary.connections().isEmpty()) {
            return "there is no Unreal traffic" + (summary.window() == null ? "" : " in the window");
        } else if (summary.total(Counter.ENCRYPTED_PACKETS) > 0) {
            return "the packets are encrypted or compressed";
        } else if (summary.total(Counter.IRIS_BUNCHES) > 0) {
            return "the game replicates with Iris";
        }
        return summary.readShare() == null
                ? "no actor was seen to replicate" + (summary.window() == null ? "" : " in the window")
                : "the layouts of its classes are not known";
    }

    public void print(SessionReader.Advice advice) {
        if (advice.sessions().isEmpty()) {
            paragraph("", "No advice can be given, since the export holds none.");
        }
        String between = null;
        for (SessionReader.Advised session : advice.sessions()) {
            if (between != null) {
                console.println(between);
            }
            between = "";
            if (advice.sessions().size() > 1) {
                heading("Session " + session.summary().sessions().get(0).session());
                console.println("");
            }
            print(session.savings(), session.summary());
        }
    }

    private void print(List<Saving> savings, Summary summary) {
        List<Saving> bytes =
                savings.stream().filter(saving -> saving.channels() == null).toList();
        List<Saving> dormancy =
                savings.stream().filter(saving -> saving.channels() != null).toList();
        List<Saving> listed = Stream.concat(largest(bytes, LISTED), largest(dormancy, LISTED_DORMANCY))
                .toList();
        for (int i = 0; i < listed.size(); i++) {
            item(i + 1, listed.get(i));
        }
        if (markdown && !listed.isEmpty()) {
            console.println("");
        }
        if (listed.size() < savings.size()) {
            paragraph(
                    "",
                    (listed.isEmpty() ? "Only " : "... and ")
                            + Units.count(savings.size() - listed.size(), "small item") + ", "
                            + rate(total(savings) - total(listed)) + " together (--all lists them).");
        }
        if (!listed.isEmpty() && !bytes.isEmpty()) {
            heading("In all, " + rate(total(savings)) + " a player could be saved.");
        } else if (savings.isEmpty() && wasRead(summary)) {
            heading("No advice on the " + ReadShare.percent(summary) + " of the payload that could be decoded.");
        }
        basis(summary).notes().stream()
                .filter(note -> !bytes.isEmpty() || !note.equals(HEADERS_NOTE))
                .forEach(note -> paragraph("", note));
    }

    private Stream<Saving> largest(List<Saving> savings, int count) {
        return all
                ? savings.stream()
                : savings.stream().filter(saving -> !saving.minor()).limit(count);
    }

    private static double total(List<Saving> savings) {
        return savings.stream().mapToDouble(Saving::bytesPerSecond).sum();
    }

    private static String rate(double bytes) {
        return (bytes < 10 ? Units.fixed(bytes, 1) + " B" : Units.bytes(bytes)) + "/s";
    }

    private void item(int number, Saving saving) {
        Double channels = saving.channels();
        String amount = (channels == null ? rate(saving.bytesPerSecond()) : Units.fixed(channels, 1) + " channels")
                + " a player";
        if (markdown) {
            console.println("- [ ] **" + DiffText.escape(saving.subject()) + "**: " + amount + " ("
                    + DiffText.escape(saving.code()) + ")");
            console.println("  - " + DiffText.escape(saving.message() + " " + saving.evidence()));
            console.println("  - " + DiffText.escape(saving.setting()));
            return;
        }
        console.heading(number + ". " + amount + ": " + saving.code());
        console.heading("   " + saving.subject());
        paragraph("   ", saving.message() + " " + saving.evidence());
        paragraph("   ", "Change: " + saving.setting());
        console.println("");
    }

    private void heading(String text) {
        console.heading(markdown ? "**" + DiffText.escape(text) + "**" : text);
    }

    private void paragraph(String indent, String text) {
        if (markdown) {
            console.println(DiffText.escape(text));
        } else {
            wrap(indent, text).forEach(line -> console.println(indent + line));
        }
    }

    private List<String> wrap(String indent, String text) {
        return TextTable.wrap(text, (console.width() == 0 ? WIDTH : console.width()) - indent.length());
    }
}

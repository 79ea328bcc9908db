package dev.unbunch.shell;

import static java.util.Objects.requireNonNull;

import dev.unbunch.source.ReadFiles;
import dev.unbunch.source.TimeWindow;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Gives an ordinary command the shell's sessions: by name in place of files, or the current one if it names none. */
record SharedCommand(Sessions sessions, Commands commands) {
    /** These need no more than the tables, so nothing is decoded again. */
    private static final Set<String> ON_TABLES =
            Set.of("summary", "query", "export", "diff", "diagnose", "advise", "report");

    private static final Set<String> ON_PACKETS =
            Set.of("packets", "show", "play", "record", "rerun", "annotate", "redact", "schema learn", "schema check");

    /** With one of these, {@code diff} decodes its sessions again. */
    private static final Set<String> SECOND_BUILD = Set.of("--schema-b", "--project-b", "--tags-b");

    /** These make a session, which is then opened. */
    private static final Set<String> PRODUCING = Set.of("capture", "rerun");

    int run(List<String> given, Console console) throws IOException {
        ReadFiles outer = console.readFiles();
        try {
            return runWithSessions(given, console);
        } finally {
            console.setReadFiles(outer);
        }
    }

    /** A command that gets a session's tables must still not write over what they were decoded from. */
    private static ReadFiles withSources(ReadFiles files, Sessions.Session session) {
        ReadFiles all = files.and(session.files(), ReadFiles.Kind.SESSION);
        for (String flag : session.flags()) {
            String name = nameOf(flag);
            if (!name.equals("--engine") && !name.equals("--editor")) {
                all = all.and(
                        List.of(Path.of(flag.substring(name.length() + 1))),
                        name.equals("--project") ? ReadFiles.Kind.PROJECT : ReadFiles.Kind.SESSION);
            }
        }
        return all;
    }

    private int runWithSessions(List<String> given, Console console) throws IOException {
        CommandLine definition = requireNonNull(commands.definitions().get(given.get(0)));
        boolean nested = given.size() > 1 && definition.getSubcommands().containsKey(given.get(1));
        CommandLine.Model.CommandSpec spec =
                (nested ? requireNonNull(definition.getSubcommands().get(given.get(1))) : definition).getCommandSpec();
        List<String> head = given.subList(0, nested ? 2 : 1);
        String name = String.join(" ", head);
        List<String> flags = new ArrayList<>();
        List<String> operands = new ArrayList<>();
        sort(spec, given.subList(head.size(), given.size()), flags, operands);
        if (!Collections.disjoint(flags, List.of("-h", "--help", "--list"))) {
            return commands.run(console, given);
        }
        int as = operands.size() - 2;
        String sessionName =
                PRODUCING.contains(name) && as >= 0 && operands.get(as).equals("as") ? operands.get(as + 1) : null;
        operands.subList(sessionName == null ? operands.size() : as, operands.size())
                .clear();
        if (ON_TABLES.contains(name) || (ON_PACKETS.contains(name) && valueOf(flags, "--from") == null)) {
            addDefaults(name, operands);
            if (spec.findOption("--since") != null) {
                addWindow(flags);
            }
            for (String operand : operands) {
                Sessions.Session session = sessions.find(operand);
                if (session != null) {
                    console.setReadFiles(withSources(console.readFiles(), session));
                }
            }
            operands = resolve(name, operands, spec, flags);
        }
        if (PRODUCING.contains(name) && valueOf(flags, "-o", "--output") == null) {
            flags.addAll(
                    List.of("-o", sessions.temporary("-" + name + ".pcapng").toString()));
            sessionName = sessionName == null ? sessions.unused(name) : sessionName;
        }
        int status = commands.run(
                console, Stream.of(head, flags, operands).flatMap(List::stream).toList());
        String output = valueOf(flags, "-o", "--output");
        if (PRODUCING.contains(name) && status == 0 && output != null && Files.isRegularFile(Path.of(output))) {
            console.cancellation().reset();
            List<String> decoding = decodingFlags(flags);
            Sessions.Session made = sessions.open(
                    List.of(Path.of(output)), sessionName, decoding, commands.decoding(decoding, console), console);
            console.note("Opened as " + made.name() + ".");
        }
        return status;
    }

    /** Sorts words into flags with their values, and the rest. */
    static void sort(
            CommandLine.Model.CommandSpec spec, List<String> words, List<String> flags, List<String> operands) {
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            CommandLine.Model.OptionSpec option = word.startsWith("-") ? spec.findOption(word) : null;
            (word.startsWith("-") && word.length() > 1 ? flags : operands).add(word);
            if (option != null
                    && i + 1 < words.size()
                    && (option.arity().min() > 0
                            || (option.arity().max() > 0 && words.get(i + 1).matches("\\d+")))) {
                flags.add(words.get(++i));
            }
        }
    }

    private static @Nullable String valueOf(List<String> flags, String... names) {
        for (int i = 0; i < flags.size(); i++) {
            for (String name : names) {
                if (flags.get(i).startsWith(name + "=")) {
                    return flags.get(i).substring(name.length() + 1);
                } else if (flags.get(i).equals(name) && i + 1 < flags.size()) {
                    return flags.get(i + 1);
                }
            }
        }
        return null;
    }

    private static List<String> decodingFlags(List<String> flags) {
        List<String> decoding = new ArrayList<>();
        for (int i = 0; i < flags.size(); i++) {
            String flag = flags.get(i);
            if (Commands.DECODING_FLAGS.contains(nameOf(flag))) {
                boolean whole = flag.contains("=") || flag.equals("--editor") || i + 1 == flags.size();
                decoding.add(whole ? flag : flag + "=" + flags.get(i + 1));
            }
        }
        return decoding;
    }

    private static String nameOf(String flag) {
        return flag.replaceFirst("(?s)=.*", "");
    }

    /** A time among the flags replaces the shell's window. */
    private void addWindow(List<String> flags) {
        TimeWindow window = sessions.window();
        if (valueOf(flags, "--since", "--until") == null) {
            if (window.since() > 0) {
                flags.add("--since=" + Units.clock(window.since()));
            }
            if (window.until() != null) {
                flags.add("--until=" + Units.clock(window.until()));
            }
        }
        if (window.withoutJoin() && !flags.contains("--no-join")) {
            flags.add("--no-join");
        }
    }

    /** Whether a window can be decoded from the sessions' files. One command line has only one set of flags, and diff one file a side. */
    private boolean windowNeedsFiles(String command, List<String> operands, List<String> flags) {
        List<Sessions.Session> named =
                operands.stream().map(sessions::find).filter(Objects::nonNull).toList();
        return (valueOf(flags, "--since", "--until") != null || flags.contains("--no-join"))
                && named.stream()
                        .allMatch(one -> one.flags().equals(named.get(0).flags())
                                && (one.files().size() == 1 || (named.size() == 1 && !command.equals("diff"))))
                && (named.size() == 1 || command.equals("diff"));
    }

    private void addDefaults(String command, List<String> operands) {
        if (command.equals("diff") && operands.size() < 2) {
            List<String> names = sessions.all().stream()
                    .filter(one -> sessions.membersOf(one).isEmpty())
                    .map(Sessions.Session::name)
                    .toList();
            String current = sessions.current().name();
            if (operands.isEmpty() && names.size() != 2) {
                throw CommandException.usage("name the sessions to compare, as in: diff before after");
            }
            operands.addAll(operands.isEmpty() ? names : List.of(current));
        } else if (operands.size() == (command.equals("show") ? 1 : 0)) {
            operands.add(0, sessions.current().name());
        }
    }

    private List<String> resolve(
            String command, List<String> operands, CommandLine.Model.CommandSpec spec, List<String> flags) {
        List<String> resolved = new ArrayList<>();
        boolean decodesAnew = windowNeedsFiles(command, operands, flags)
                || !decodingFlags(flags).isEmpty()
                || flags.stream().anyMatch(flag -> SECOND_BUILD.contains(nameOf(flag)));
        for (String operand : operands) {
            Sessions.Session session = sessions.find(operand);
            boolean again = session != null
                    && session.hasPackets()
                    && (ON_PACKETS.contains(command)
                            || decodesAnew
                            || !Collections.disjoint(
                                    flags,
                                    List.of(
                                            "--redact",
                                            "--append",
                                            "--rate",
                                            "--reliable-buffer",
                                            "--max-bunch-bytes")));
            if (session == null) {
                resolved.add(operand);
            } else if (again) {
                session.files().forEach(file -> resolved.add(file.toString()));
                List<String> given = flags.stream().map(SharedCommand::nameOf).toList();
                session.flags().stream()
                        .filter(flag -> spec.findOption(nameOf(flag)) != null && !given.contains(nameOf(flag)))
                        .forEach(flags::add);
            } else {
                session.tables()
                        .datasets()
                        .forEach(dataset -> resolved.add(dataset.argument().toString()));
            }
        }
        return resolved;
    }
}

package dev.unbunch.cli;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes a command's man page from its Picocli definition. */
final class ManPage {
    private static final String OVERVIEW = """
            unbunch tells you who connected to an Unreal Engine server, how each login went, which actors, properties \
            and RPCs cost what, and why a player dropped or lagged. It needs no engine, no special build and no change \
            to the game. It reads the formats of Unreal 4.21 to 5.8.
            A session is a pcap or pcapng capture, a .replay recording, or a folder that export wrote. The type is told \
            by content. Several captures named together are one session, merged by time, and - is standard input.
            Results go to standard output, and warnings to standard error. Nothing is overwritten without --force. \
            Listeners bind to loopback unless told otherwise.""";

    private static final Map<String, String> FOUND = Map.of(
            "unbunch", "diff found a difference, or diagnose an error.",
            "diff", "The sessions differ, or a limit of the budget is exceeded.",
            "diagnose", "A finding is an error.",
            "shell", "In a script, diff found a difference, or diagnose an error.");

    /** What the file behind each flag holds. */
    private static final Map<String, String> FLAG_FILES = Map.of(
            "--profile",
            "JSON: the engine version, and the game's changes to the packet format. See docs/profiles.md.",
            "--schema",
            "JSON: a game's classes. See docs/schemas.md.",
            "--overlay",
            "JSON: what replaces a project's structs, enums and classes. See docs/schemas.md.",
            "--tags",
            "A log or a recording that names a build's gameplay tags. See docs/guides/project.md.",
            "--keys",
            "Text: AES keys, by encryption token. See docs/encryption.md.",
            "--budget",
            "JSON: limits on bandwidth. See docs/shell.md.",
            "--credentials",
            "CSV: each client's name, id and options. See docs/rerun.md.");

    private final StringBuilder page = new StringBuilder();
    private final CommandSpec command;

    private ManPage(CommandSpec command) {
        this.command = command;
    }

    /** The pages of a command and all below it, by file name. */
    static Map<String, String> all(CommandSpec command) {
        Map<String, String> pages =
                new TreeMap<>(Map.of(command.qualifiedName("-") + ".1", new ManPage(command).write()));
        command.subcommands().values().forEach(sub -> pages.putAll(all(sub.getCommandSpec())));
        return pages;
    }

    private String write() {
        String name = command.qualifiedName("-");
        boolean root = command.parent() == null;
        String[] description = command.usageMessage().description();
        page.append(".TH " + name.toUpperCase(Locale.ROOT) + " 1 \"\" unbunch \"unbunch manual\"\n.nh\n.ad l\n");
        section("NAME").append(roff(name + " - " + description[0].replaceFirst("\\.$", "")));
        section("SYNOPSIS").append(".B " + roff(command.qualifiedName())).append(roff(synopsis()));
        section("DESCRIPTION")
                .append((root ? OVERVIEW.lines() : Stream.of(String.join(" ", description)))
                        .map(ManPage::roff)
                        .collect(Collectors.joining(".PP\n")));
        if (!command.subcommands().isEmpty()) {
            section("COMMANDS");
            command.subcommands()
                    .forEach((word, sub) ->
                            item(word, sub.getCommandSpec().usageMessage().description()[0]));
        }
        section("OPTIONS");
        command.positionalParameters().forEach(parameter -> item(parameter.paramLabel(), parameter.description()));
        command.options()
                .forEach(option -> item(
                        String.join(", ", option.names()) + (option.arity().max() > 0 ? " " + option.paramLabel() : ""),
                        option.description()));
        section("EXAMPLES").append(".nf\n");
        Stream.of(command.usageMessage().footer()).forEach(example -> page.append(roff(example.strip())));
        page.append(".fi\n");
        section("EXIT STATUS");
        item("0", "Done, warnings included.");
        Stream.ofNullable(FOUND.get(command.name())).forEach(meaning -> item("1", meaning));
        item("2", "Wrong usage, or an output that exists.");
        item("3", "Unreadable input, or a failure of the environment.");
        if (root) {
            section("ENVIRONMENT");
            item("JAVA_HOME", "The Java to use: 17 or later.");
            item("UNBUNCH_OPTS", "Options for the JVM, such as -Xmx4g.");
            item("UNBUNCH_HISTORY", "The shell's history file.");
            item("TMPDIR", "The folder for temporary files.");
            item("NO_COLOR", "Turns colour off.");
        }
        files(root);
        section("SEE ALSO")
                .append(roff(Stream.concat(
                                Stream.ofNullable(command.parent()),
                                command.subcommands().values().stream().map(CommandLine::getCommandSpec))
                        .map(other -> other.qualifiedName("-") + "(1)")
                        .collect(Collectors.joining(", "))));
        return page.toString();
    }

    private String synopsis() {
        Stream<String> required = command.requiredArgs().stream()
                .filter(CommandLine.Model.ArgSpec::isOption)
                .map(flag -> ((CommandLine.Model.OptionSpec) flag).shortestName() + " " + flag.paramLabel());
        Stream<String> operands = command.positionalParameters().stream().map(parameter -> {
            String label =
                    parameter.paramLabel() + (parameter.isMultiValue() && !parameter.hideParamSyntax() ? "..." : "");
            return parameter.arity().min() == 0 ? "[" + label + "]" : label;
        });
        return Stream.of(
                        Stream.of("COMMAND")
                                .filter(word -> !command.subcommands().isEmpty()),
                        operands,
                        required,
                        Stream.of("[OPTION...]"))
                .flatMap(words -> words)
                .collect(Collectors.joining(" "));
    }

    private void files(boolean root) {
        section("FILES");
        new TreeMap<>(FLAG_FILES).forEach((flag, content) -> {
            if (root || command.findOption(flag) != null) {
                item(flag + " FILE", content);
            }
        });
        if (root || command.name().equals("demo")) {
            item("./unbunch-demo/", "The demo's captures, tables, recording and report.");
        }
        if (root || command.name().equals("shell")) {
            item("~/.unbunch_history", "The shell's history, readable by its owner only.");
        }
        item("~/.cache/unbunch/", "An archive of classes that shortens the start. It may be deleted.");
    }

    private StringBuilder section(String title) {
        return page.append(".SH " + title + "\n");
    }

    private void item(String term, String... description) {
        page.append(".TP\n.B " + roff(term) + roff(String.join(" ", description)));
    }

    private static String roff(String text) {
        return text.replace("\\", "\\e")
                        .replace("-", "\\-")
                        .replace("'", "\\(aq")
                        .replace("~", "\\(ti")
                        .replaceFirst("^\\.", "\\\\&.")
                + "\n";
    }
}

package dev.unbunch.cli;

import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes a command's man page from its Picocli definition. */
final class ManPage {
    private ManPage() {}

    static String of(CommandSpec command) {
        String name = command.qualifiedName("-");
        StringBuilder page = new StringBuilder(".TH " + name.toUpperCase(Locale.ROOT) + " 1\n");
        page.append(".SH NAME\n"
                + roff(name + " - " + String.join(" ", command.usageMessage().description())));
        page.append(".SH SYNOPSIS\n"
                + roff(new CommandLine.Help(command, CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                        .synopsis(0)
                        .strip()
                        .replaceAll("\\s+", " ")));
        page.append(".SH OPTIONS\n");
        command.positionalParameters()
                .forEach(parameter -> item(page, parameter.paramLabel(), parameter.description()));
        command.options()
                .forEach(option -> item(
                        page,
                        String.join(", ", option.names()) + (option.arity().max() > 0 ? " " + option.paramLabel() : ""),
                        option.description()));
        if (!command.subcommands().isEmpty()) {
            page.append(".SH COMMANDS\n");
            command.subcommands()
                    .forEach((word, sub) -> item(
                            page,
                            "unbunch-" + word + "(1)",
                            sub.getCommandSpec().usageMessage().description()));
        }
        page.append(".SH EXAMPLES\n.nf\n");
        Stream.of(command.usageMessage().footer()).forEach(example -> page.append(roff(example.strip())));
        page.append(".fi\n.SH EXIT STATUS\n");
        item(page, "0", "Done, warnings included.");
        item(page, "2", "Wrong usage.");
        item(page, "3", "Unreadable input, or a failure of the environment.");
        return page.toString();
    }

    private static void item(StringBuilder page, String term, String... description) {
        page.append(".TP\n.B " + roff(term) + roff(String.join(" ", description)));
    }

    private static String roff(String text) {
        return text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq") + "\n";
    }
}

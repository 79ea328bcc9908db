package dev.unbunch.shell;

import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jline.utils.Levenshtein;
import picocli.CommandLine;

/** The shell's help. */
record Help(Map<String, CommandLine> own, Commands commands, Console console) {
    void print(List<String> topic) {
        if (topic.isEmpty()) {
            printOverview();
        } else if (own.containsKey(topic.get(0))) {
            CommandLine command = own.get(topic.get(0));
            command.getCommandSpec()
                    .usageMessage()
                    .footerHeading("%nExample:%n")
                    .width(Math.max(55, console.width()));
            command.getUsageMessage(CommandLine.Help.Ansi.OFF).lines().forEach(console::println);
        } else if (commands.definitions().containsKey(topic.get(0))) {
            commands.run(
                    console, Stream.concat(topic.stream(), Stream.of("--help")).toList());
        } else {
            throw CommandException.usage("there is no command '" + topic.get(0) + "'; "
                    + suggest(
                            topic.get(0),
                            Stream.concat(own.keySet().stream(), commands.definitions().keySet().stream())));
        }
    }

    private void printOverview() {
        list("Sessions", own, command -> command.getParent().getCommand() instanceof SessionCommands);
        list("Questions", own, command -> command.getParent().getCommand() instanceof QuestionCommands);
        list(
                "Commands",
                commands.definitions(),
                command -> !command.getCommandName().equals("shell"));
        console.println("A command takes a session's name in place of a file, or uses the current one.");
        console.println("SQL ends with a semicolon, and reads another session as NAME.TABLE:");
        console.println("  SELECT class_name, sum(bits) FROM before.actors GROUP BY 1;");
        console.println("'help COMMAND' has examples. Tab completes, Ctrl-R searches, Ctrl-D leaves.");
    }

    private void list(String heading, Map<String, CommandLine> definitions, Predicate<CommandLine> wanted) {
        TextTable table = new TextTable(heading, "");
        definitions.values().stream()
                .filter(wanted)
                .forEach(command -> table.add(
                        "  " + command.getCommandName(),
                        command.getCommandSpec().usageMessage().description()[0]));
        console.wrapped(table);
        console.println("");
    }

    static String suggest(String mistyped, Stream<String> names) {
        ToIntFunction<String> distance = name -> Levenshtein.distance(mistyped.toLowerCase(Locale.ROOT), name);
        return names.filter(name -> distance.applyAsInt(name) <= 2)
                .min(Comparator.comparingInt(distance))
                .map(name -> "did you mean '" + name + "'?")
                .orElse("'help' lists the commands");
    }
}

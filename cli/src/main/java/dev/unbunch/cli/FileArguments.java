package dev.unbunch.cli;

import dev.unbunch.files.OutputFile;
import dev.unbunch.source.ReadFiles;
import dev.unbunch.terminal.CommandException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Keeps every command from writing over what it reads. Each path on its command line is an input, unless it is listed here. */
final class FileArguments {
    private static final Set<String> OUTPUTS = Set.of("--output", "--html", "--record", "--out");

    private FileArguments() {}

    /** Fails if an output is an input or another output. Returns the inputs, for outputs whose names the command makes up. */
    static ReadFiles check(CommandSpec command, ReadFiles inherited) throws IOException {
        boolean each = command.commandLine().getParseResult().hasMatchedOption("--each");
        ReadFiles inputs = inherited;
        List<Path> outputs = new ArrayList<>();
        for (ArgSpec argument : command.args()) {
            if (argument instanceof OptionSpec option && OUTPUTS.contains(option.longestName())) {
                outputs.addAll(paths(argument));
            } else if (argument.paramLabel().equals("DIR")) {
                inputs = inputs.and(paths(argument), ReadFiles.Kind.PROJECT);
            } else {
                inputs = inputs.and(paths(argument), each ? ReadFiles.Kind.EACH : ReadFiles.Kind.SESSION);
            }
        }
        for (int i = 0; i < outputs.size(); i++) {
            inputs.protectFrom(outputs.get(i));
            for (Path other : outputs.subList(0, i)) {
                if (OutputFile.collide(other, outputs.get(i))) {
                    throw CommandException.usage(
                            other + " and " + outputs.get(i) + " are the same file; give each output its own");
                }
            }
        }
        return inputs;
    }

    private static List<Path> paths(ArgSpec argument) {
        Object value = argument.getValue();
        Stream<?> values = value instanceof Collection<?> many ? many.stream() : Stream.ofNullable(value);
        return values.filter(Path.class::isInstance).map(Path.class::cast).toList();
    }
}

package dev.unbunch.cli;

import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files of a command that reads any number of sessions. */
final class InputOptions {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "Captures, which are merged by time into one session; a replay; - for standard input; or an exported folder.")
    private List<Path> paths = List.of();

    @Option(
            names = "--each",
            description = "Analyse every capture separately instead of merging them, also those in subfolders.")
    private boolean each;

    @Option(
            names = "--offset",
            paramLabel = "FILE=SECONDS",
            description = "Add this to a capture's clock before merging. A bare number is for the last file.")
    private List<String> offsets = new ArrayList<>();

    Inputs resolve(Console console) {
        Inputs inputs = Inputs.of(paths, each, console);
        List<Path> files = inputs.captures().stream()
                .flatMap(session -> session.files().stream())
                .toList();
        Map<Path, Long> shifts = new HashMap<>();
        for (String offset : offsets) {
            String name = offset.substring(0, Math.max(0, offset.lastIndexOf('=')));
            String seconds = offset.substring(offset.lastIndexOf('=') + 1);
            List<Path> meant = name.isEmpty()
                    ? files.subList(Math.max(0, files.size() - 1), files.size())
                    : files.stream()
                            .filter(file -> file.toAbsolutePath()
                                            .normalize()
                                            .startsWith(Path.of(name)
                                                    .toAbsolutePath()
                                                    .normalize())
                                    || file.endsWith(name))
                            .toList();
            if (meant.isEmpty() || !seconds.matches("[+-]?(\\d{1,9}(\\.\\d*)?|\\.\\d+)")) {
                throw CommandException.usage(
                        "--offset takes one of the captures and seconds, as in west.pcap=-0.25; not '" + offset + "'");
            }
            meant.forEach(file -> shifts.put(file, Math.round(Double.parseDouble(seconds) * 1e9)));
        }
        return new Inputs(
                inputs.captures().stream()
                        .map(session -> new CaptureFiles(session.files(), shifts))
                        .toList(),
                inputs.datasets(),
                each,
                inputs.window());
    }
}

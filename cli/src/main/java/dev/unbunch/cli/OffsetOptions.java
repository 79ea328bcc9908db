package dev.unbunch.cli;

import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.CommandException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The flag that lines up the clocks of captures from several hosts. */
final class OffsetOptions {
    @Option(
            names = "--offset",
            paramLabel = "FILE=SECONDS",
            description = "Add this to a capture's clock before merging. A bare number is for the last file.")
    private List<String> offsets = new ArrayList<>();

    Inputs shift(Inputs inputs) {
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
                inputs.each(),
                inputs.window());
    }
}

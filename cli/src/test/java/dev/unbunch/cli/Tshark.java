package dev.unbunch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs tshark with the plug-in. The calling test is skipped if it is not installed. */
final class Tshark {
    private Tshark() {}

    static List<String> lines(Path file, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "tshark",
                "-n",
                "-X",
                "lua_script:" + Run.ROOT.resolve("wireshark/unbunch.lua"),
                "-r",
                file.toString()));
        command.addAll(List.of(options));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        // The user's own plug-ins and preferences stay out.
        builder.environment().put("HOME", file.getParent().toString());
        Process tshark;
        try {
            tshark = builder.start();
        } catch (IOException e) {
            return abort("tshark is not installed");
        }
        List<String> lines = tshark.inputReader(UTF_8).lines().toList();
        assertEquals(0, tshark.waitFor());
        return lines;
    }

    /** A row for each frame that passes the filter. A field's values are joined by commas. */
    static List<List<String>> fields(Path file, String filter, String... names)
            throws IOException, InterruptedException {
        String[] options = Stream.concat(
                        Stream.of("-Y", filter, "-T", "fields"),
                        Stream.of(names).flatMap(name -> Stream.of("-e", name)))
                .toArray(String[]::new);
        return lines(file, options).stream()
                .map(line -> List.of(line.split("\t", -1)))
                .toList();
    }
}

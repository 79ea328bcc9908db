package dev.unbunch.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The code blocks of the README and the docs. */
final class Manual {
    private Manual() {}

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Run.ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(Run.ROOT.resolve("README.md")),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    /** The blocks whose language matches a pattern. */
    static List<String> blocks(Path page, String language) throws IOException {
        return Pattern.compile("(?ms)^```(?:" + language + ")\n(.*?)^```$")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}

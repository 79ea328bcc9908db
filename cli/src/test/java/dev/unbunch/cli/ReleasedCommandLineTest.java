package dev.unbunch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unbunch.arena.Scenario;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Scripts rely on the released commands, flags, JSON keys and columns, so this build must have them all. The list is
 * written only from a build that is being released, with {@code -Dunbunch.release}.
 */
class ReleasedCommandLineTest {
    private static final Path RELEASED = Run.fixture("released-command-line.txt");
    private static final Pattern COMMAND = Pattern.compile("(?m)^  ([a-z]+)  ");
    private static final Pattern FLAGS = Pattern.compile("(?m)^ {2,6}(-[\\w-]+(?:, -[\\w-]+)*)");

    /** The objects whose keys are data, such as the names of a game's properties. In a path, * stands for such a key. */
    private static final Pattern KEYED_BY_DATA = Pattern.compile(
            "play actors\\[]\\.properties|rerun .*_reasons|schema show (classes|enums|structs|objects)");

    private final Set<String> offered = new TreeSet<>();

    @TempDir
    Path folder;

    @Test
    void everythingThatWasReleasedIsStillThere() throws IOException, InterruptedException {
        addCommand(List.of());
        addShellCommands();
        addColumns();
        addDocuments();
        addRerun();
        if (Boolean.getBoolean("unbunch.release")) {
            Files.write(RELEASED, offered);
        }
        List<String> gone = new ArrayList<>(Files.readAllLines(RELEASED));
        gone.removeAll(offered);
        assertEquals("", String.join("\n", gone), "these were released, and are gone");
    }

    private void addCommand(List<String> path) {
        String help = Run.of(with(path, "--help").toArray()).succeeded().out();
        addFlags(String.join(" ", path.isEmpty() ? List.of("unbunch") : path), help);
        if (help.contains("Commands:")) {
            matches(COMMAND, help.substring(help.indexOf("Commands:"))).forEach(name -> addCommand(with(path, name)));
        }
    }

    private void addShellCommands() {
        matches(COMMAND, shell("help")).forEach(name -> addFlags("shell> " + name, shell("help " + name)));
    }

    private static String shell(String line) {
        return Run.withInput((line + "\n").getBytes(UTF_8), "shell").succeeded().out();
    }

    private void addFlags(String command, String help) {
        offered.add("command " + command);
        matches(FLAGS, help)
                .flatMap(names -> Stream.of(names.split(", ", -1)))
                .forEach(flag -> offered.add("flag " + command + " " + flag));
    }

    private void addColumns() {
        Run.rows(
                        Run.fixture("ue5.5.pcap"),
                        "SELECT concat_ws(' ', table_name, column_name, data_type) FROM information_schema.columns")
                .forEach(column -> offered.add("column " + column));
    }

    /** The inputs are chosen so that every optional part of each document appears in one of them. */
    private void addDocuments() throws IOException {
        Path trouble = Run.fixture("trouble.pcap");
        Path capture = Run.fixture("ue5.5.pcap");
        Path recording = Run.fixture("recording-v1.replay");
        Path schema = Run.fixture("schema-v1.json");
        Path budget = Files.writeString(folder.resolve("budget.json"), """
                {"format": 1, "total": {"bytes_per_second": 1}}""");
        addKeys("summary", trouble);
        addKeys("summary", recording);
        addKeys("summary", capture, "--profile", Run.fixture("profile-v1.json"));
        addKeys("diagnose", trouble);
        addKeys("diff", capture, trouble, "--budget", budget);
        addKeys("diff", match(Scenario.ARENA, 1), match(Scenario.REGRESSED, 2), "--tolerance=0");
        addKeys("diff", match(Scenario.ARENA, 1), match(Scenario.LOGIN_REFUSED, 1), "--connection=1:1");
        addKeys("play", recording, "--at", 1);
        addKeys("schema show", schema);
        addKeys("schema show", "arena");
        addKeys("schema show", Files.writeString(folder.resolve("learned.json"), """
                {"format": 1, "objects": {"Door": "Gate"}, "classes": {"Gate": {"partial": true, "fields": 9,
                 "properties": [{"name": "Open", "type": "bool", "handle": 20, "uncertain": true}],
                 "rpcs": [{"name": "Knock", "target": "server", "index": 3}]}}}"""));
        addKeys("schema check", recording, "--schema", schema);
        addKeys("schema check", capture, "--schema", schema);
    }

    private void addRerun() throws IOException, InterruptedException {
        Process server = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--port=0",
                        "--duration=120")
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = server.inputReader(UTF_8)) {
            String address = output.lines()
                    .flatMap(line -> matches(Pattern.compile("^Listening on (127\\.0\\.0\\.1:\\d+)"), line))
                    .findFirst()
                    .orElseThrow();
            addKeys("rerun", match(Scenario.ARENA, 3), "--to", address);
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    private Path match(Scenario scenario, int seed) {
        return Captures.match(folder.resolve(scenario.name() + seed + ".pcap"), scenario, 1, 2, 0, seed);
    }

    private void addKeys(String command, Object... arguments) throws IOException {
        Run run = Run.of(Stream.of(command.split(" ", -1), arguments, new String[] {"--json"})
                .flatMap(Stream::of)
                .toArray());
        // Status 1 says that diff found a difference, or diagnose an error.
        assertTrue(run.status() <= 1, run.err());
        addKeysUnder(command + " ", new ObjectMapper().readTree(run.out()));
    }

    private void addKeysUnder(String path, JsonNode node) {
        if (node.isArray()) {
            node.forEach(item -> addKeysUnder(path + "[]", item));
        } else {
            boolean data = KEYED_BY_DATA.matcher(path).matches();
            for (Map.Entry<String, JsonNode> member : node.properties()) {
                String key = path + (path.endsWith(" ") ? "" : ".") + (data ? "*" : member.getKey());
                if (!data) {
                    offered.add("key " + key);
                }
                addKeysUnder(key, member.getValue());
            }
        }
    }

    private static Stream<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }

    private static List<String> with(List<String> words, String last) {
        return Stream.concat(words.stream(), Stream.of(last)).toList();
    }
}

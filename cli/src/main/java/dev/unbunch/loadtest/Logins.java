package dev.unbunch.loadtest;

import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.LoginUrl;
import dev.unbunch.control.UniqueId;
import dev.unbunch.terminal.CommandException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each client of a rerun its Login.
 *
 * @param options URL options that replace the recorded ones, {@code Name} among them
 * @param rows what a credentials file says for each client in turn; empty if there is no file
 */
public record Logins(Map<String, String> options, @Nullable String id, List<Map<String, String>> rows) {
    private static final String NAME = "Name";
    private static final String ID = "id";

    /** Reads CSV whose heading names the columns: {@code id}, and {@code name} or any other URL option. */
    public static List<Map<String, String>> readCredentials(Path file) {
        List<CsvFile.Row> rows = CsvFile.read(file);
        List<String> heading = rows.isEmpty()
                ? List.of()
                : rows.get(0).cells().stream()
                        .map(key -> key.equalsIgnoreCase(NAME) ? NAME : key.equalsIgnoreCase(ID) ? ID : key)
                        .toList();
        if (!heading.contains(NAME) && !heading.contains(ID)) {
            throw CommandException.failure(
                    file + ": line 1 must be a heading with the column name or id, such as: name,id,Ticket");
        } else if (heading.stream()
                .filter(key -> !key.isEmpty())
                .anyMatch(key -> Collections.frequency(heading, key) > 1)) {
            throw CommandException.failure(file + ": line " + rows.get(0).line() + " names a column twice");
        }
        List<Map<String, String>> clients = new ArrayList<>();
        for (CsvFile.Row row : rows.subList(1, rows.size())) {
            Map<String, String> client = new LinkedHashMap<>();
            for (int i = 0; i < row.cells().size(); i++) {
                String cell = row.cells().get(i);
                if (cell.isEmpty()) {
                    continue;
                } else if (i >= heading.size() || heading.get(i).isEmpty() || cell.contains("?")) {
                    throw CommandException.failure(file + ": line " + row.line() + ", column " + (i + 1)
                            + (cell.contains("?")
                                    ? " holds a '?', which would start another option"
                                    : " has no heading"));
                } else if (heading.get(i).equals(ID) && cell.matches("\\d[.,]\\d+E\\+\\d+")) {
                    throw CommandException.failure(file + ": line " + row.line()
                            + ": a spreadsheet has rounded the id; format its column as text");
                }
                client.put(heading.get(i), cell);
            }
            clients.add(client);
        }
        return clients;
    }

    /** {@code client} counts all clients from 0, and {@code copy} those of the same recorded connection. */
    public ControlMessage of(ControlMessage recorded, int client, int copy) {
        Map<String, String> own = new LinkedHashMap<>(rows.isEmpty() ? Map.of() : rows.get(client));
        String ownId = own.remove(ID);
        LoginUrl url = new LoginUrl(recorded.text("url"));
        int nameCopy = options.containsKey(NAME) ? client : copy;
        for (Map.Entry<String, String> option : options.entrySet()) {
            url = url.with(option.getKey(), option.getValue());
        }
        url = nameCopy == 0 ? url : url.with(NAME, Objects.toString(url.option(NAME), "Player") + "-" + (nameCopy + 1));
        for (Map.Entry<String, String> option : own.entrySet()) {
            url = url.with(option.getKey(), option.getValue());
        }
        UniqueId like = (UniqueId) recorded.fields().getOrDefault("unique_id", UniqueId.EMPTY);
        Map<String, Object> fields = new LinkedHashMap<>(recorded.fields());
        fields.put("url", url.text());
        fields.put(
                "unique_id",
                ownId != null
                        ? like.replaced(ownId)
                        : id != null ? like.replaced(id).numbered(client) : like.numbered(copy));
        return new ControlMessage(recorded.id(), fields, recorded.leftover());
    }
}

package dev.unbunch.play;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.Vector;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Json;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Prints the actors of a {@link World}.
 *
 * @param chosen a NetGUID or part of a name, whose actors are shown with their properties; null for a list of all
 */
public record WorldView(World world, @Nullable String chosen, Console console) {
    private List<World.Entity> entities() {
        return world.entities().stream()
                .filter(entity -> chosen == null
                        || (chosen.matches("\\d+")
                                ? chosen.equals(Long.toString(entity.guid))
                                : entity.name.toLowerCase(Locale.ROOT).contains(chosen.toLowerCase(Locale.ROOT))))
                .toList();
    }

    public void print(double seconds) {
        console.heading(Units.count(entities().size(), "actor") + (chosen == null ? "" : " matching '" + chosen + "'")
                + " at " + Units.clock(seconds));
        if (chosen != null) {
            entities().forEach(this::printProperties);
            return;
        }
        TextTable table = new TextTable(">GUID", ">Channel", "Actor", "Location");
        for (World.Entity entity : world.entities()) {
            table.add(
                    Long.toString(entity.guid),
                    entity.dormant ? "dormant" : Integer.toString(entity.channel),
                    entity.name,
                    Objects.toString(entity.location, ""));
        }
        if (!world.entities().isEmpty()) {
            console.table(table);
        }
    }

    private void printProperties(World.Entity entity) {
        TextTable table = new TextTable(
                entity.name + " #" + entity.guid, entity.dormant ? "dormant" : "channel " + entity.channel);
        world.plainProperties(entity)
                .forEach((name, value) -> table.add("  " + name, Escapes.clip(requireNonNull(Json.cell(value)), 300)));
        console.println("");
        console.table(table);
    }

    public void printJson(double seconds) {
        List<Object> actors = new ArrayList<>();
        for (World.Entity entity : entities()) {
            Map<String, @Nullable Object> actor = new LinkedHashMap<>();
            actor.put("guid", entity.guid);
            actor.put("channel", entity.dormant ? null : entity.channel);
            actor.put("name", entity.name);
            actor.put("dormant", entity.dormant);
            Vector at = entity.location;
            actor.put("location", at == null ? null : List.of(at.x(), at.y(), at.z()));
            actor.put("properties", world.plainProperties(entity));
            actors.add(actor);
        }
        console.println(Json.toText(new TreeMap<>(Map.of("time", seconds, "actors", actors))));
    }
}

package dev.unbunch.play;

import dev.unbunch.actor.Vector;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Json;
import dev.unbunch.text.TextTable;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Prints the actors of a {@link World}. */
public record WorldView(World world, Console console) {
    public void print(double seconds) {
        TextTable table = new TextTable(">GUID", ">Channel", "Actor", "Location");
        for (World.Entity entity : world.entities()) {
            table.add(Long.toString(entity.guid), entity.dormant ? "dormant" : Integer.toString(entity.channel), entity.name, Objects.toString(entity.location, ""));
        }
        console.heading(Units.count(world.entities().size(), "actor") + " at " + Units.clock(seconds));
        if (!world.entities().isEmpty()) {
            table.takeLines().forEach(console::println);
        }
    }

    public void printJson(double seconds) {
        List<Object> actors = new ArrayList<>();
        for (World.Entity entity : world.entities()) {
            Map<String, @Nullable Object> actor = new LinkedHashMap<>();
            actor.put("guid", entity.guid);
            actor.put("channel", entity.dormant ? null : entity.channel);
            actor.put("name", entity.name);
            actor.put("dormant", entity.dormant);
            Vector at = entity.location;
            actor.put("location", at == null ? null : List.of(at.x(), at.y(), at.z()));
            actors.add(actor);
        }
        console.println(Json.toText(new TreeMap<>(Map.of("time", seconds, "actors", actors))));
    }
}

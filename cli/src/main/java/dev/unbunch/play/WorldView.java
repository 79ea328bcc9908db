package dev.unbunch.play;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.Vector;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Json;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints the players and actors of a {@link World}.
 *
 * @param chosen a NetGUID, a player, or part of a name, whose actors are shown with their properties; null for a list of all
 * @param unfolded whether the list has a row for each actor, and not for each class
 */
public record WorldView(World world, @Nullable String chosen, boolean unfolded, Console console) {
    private static final int MAX_CLASSES = 20;

    /** A position that is older than this many seconds is shown with its age. */
    private static final double STALE = 2;

    private List<World.Entity> entities() {
        if (chosen == null) {
            return List.copyOf(world.entities());
        }
        List<World.Entity> matching = world.entities().stream()
                .filter(entity -> chosen.matches("\\d+")
                        ? chosen.equals(Long.toString(entity.guid))
                        : entity.name.toLowerCase(Locale.ROOT).contains(chosen.toLowerCase(Locale.ROOT)))
                .toList();
        return !matching.isEmpty()
                ? matching
                : world.participants().stream()
                        .filter(one -> chosen.equalsIgnoreCase(one.player().name()))
                        .flatMap(one -> Stream.concat(Stream.of(one.state()), Stream.ofNullable(one.pawn())))
                        .toList();
    }

    public void print(double seconds) {
        List<World.Participant> players = chosen == null ? world.participants() : List.of();
        console.heading((players.isEmpty() ? "" : Units.count(players.size(), "player") + " and ")
                + Units.count(entities().size(), "actor") + (chosen == null ? "" : " matching '" + chosen + "'")
                + " at " + Units.clock(seconds));
        if (chosen != null) {
            entities().forEach(this::printProperties);
        } else if (!world.entities().isEmpty()) {
            printPlayers(players);
            console.table(unfolded ? actors() : classes());
            if (!unfolded) {
                console.println("'play --actors' lists each actor, and 'play --actor NAME' shows its properties.");
            }
        }
        if (world.unknownActors() > 0) {
            console.println("Not listed: " + Units.count(world.unknownActors(), "actor")
                    + " whose opening, which gives the NetGUID and class, is not in the capture.");
        }
    }

    private void printPlayers(List<World.Participant> players) {
        TextTable table = new TextTable("Player", "Location", ">GUID", "Pawn");
        int unseen = 0;
        for (World.Participant one : players) {
            String name = Objects.toString(one.player().name(), "(no name)")
                    + (Boolean.TRUE.equals(one.player().isBot()) ? " (bot)" : "");
            World.Entity pawn = one.pawn();
            if (pawn != null) {
                Vector location = world.locationOf(pawn);
                String place =
                        location == null ? "" : world.hasMoved(pawn) ? location.toString() : "spawned at " + location;
                double age = world.secondsSincePlaced(pawn);
                table.add(
                        name,
                        location == null || age < STALE ? place : place + ", " + Units.fixed(age, 0) + " s ago",
                        Long.toString(pawn.guid),
                        pawn.name);
            } else if (unfolded) {
                table.add(name, "", "", "");
            } else {
                unseen++;
            }
        }
        if (unseen < players.size()) {
            console.table(table);
        }
        if (unseen > 0) {
            console.println(Units.count(unseen, "player") + " with no pawn in view");
        }
        if (!players.isEmpty()) {
            console.println("");
        }
    }

    private TextTable actors() {
        TextTable table = new TextTable(">GUID", ">Channel", "Actor", "Location");
        for (World.Entity entity : world.entities()) {
            table.add(
                    Long.toString(entity.guid),
                    entity.dormant ? "dormant" : Integer.toString(entity.channel),
                    entity.name,
                    Objects.toString(world.locationOf(entity), ""));
        }
        return table;
    }

    /** The most numerous classes, and one row for the rest. */
    private TextTable classes() {
        List<List<World.Entity>> classes = world.entities().stream()
                .collect(Collectors.groupingBy(entity -> entity.label, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(actors -> -actors.size()))
                .toList();
        TextTable table = new TextTable(">Actors", ">Dormant", "Class");
        int shown = classes.size() <= MAX_CLASSES + 1 ? classes.size() : MAX_CLASSES;
        classes.subList(0, shown).forEach(actors -> addClass(table, actors.get(0).label, actors));
        List<List<World.Entity>> rest = classes.subList(shown, classes.size());
        if (!rest.isEmpty()) {
            addClass(
                    table,
                    "(" + rest.size() + " other classes)",
                    rest.stream().flatMap(List::stream).toList());
        }
        return table;
    }

    private static void addClass(TextTable table, String label, List<World.Entity> actors) {
        long dormant = actors.stream().filter(actor -> actor.dormant).count();
        table.add(Integer.toString(actors.size()), dormant == 0 ? "" : Long.toString(dormant), label);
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
            actor.put("location", coordinates(entity));
            actor.put("properties", world.plainProperties(entity));
            actors.add(actor);
        }
        List<Object> players = new ArrayList<>();
        for (World.Participant one : world.participants()) {
            World.Entity pawn = one.pawn();
            Map<String, @Nullable Object> player = new LinkedHashMap<>();
            player.put("guid", one.state().guid);
            player.put("name", one.player().name());
            player.put("is_bot", one.player().isBot());
            player.put("pawn", pawn == null ? null : pawn.guid);
            player.put("location", pawn == null || !world.hasMoved(pawn) ? null : coordinates(pawn));
            players.add(player);
        }
        console.println(Json.toText(new TreeMap<>(Map.of("time", seconds, "players", players, "actors", actors))));
    }

    private @Nullable List<Double> coordinates(World.Entity entity) {
        Vector at = world.locationOf(entity);
        return at == null ? null : List.of(at.x(), at.y(), at.z());
    }
}

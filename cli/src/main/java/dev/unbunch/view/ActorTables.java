package dev.unbunch.view;

import dev.unbunch.sql.Measures;
import dev.unbunch.summary.Summary;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Units;
import java.util.List;

/** The summary's two tables of actors. With {@code wholeNames}, a name can be copied into a budget or a query. */
record ActorTables(Summary summary, boolean wholeNames) {
    private static final int NAME_WIDTH = 48;

    TextTable byClass(List<Summary.ActorGroup> groups) {
        long bits = allBits();
        TextTable table = new TextTable("Actors by class", ">Count", ">Bunches", ">Updates/s", ">Payload", ">Share");
        for (Summary.ActorGroup group : groups) {
            table.add(
                    group.key(),
                    Units.count(group.count()),
                    Units.count(group.bunches()),
                    rate(group.updates(), group.seconds()),
                    Units.bytes(group.bits() / 8.0),
                    Units.percent(group.bits(), bits));
        }
        return narrowed(table);
    }

    TextTable costliest(List<Summary.TopActor> actors) {
        long bits = allBits();
        TextTable table = new TextTable("Top actors", ">Connection", ">Actor", ">Updates/s", ">Payload", ">Share");
        for (Summary.TopActor actor : actors) {
            table.add(
                    actor.name(),
                    Integer.toString(actor.connectionId()),
                    Measures.actorId(actor.connectionId(), actor.actorId()),
                    rate(actor.updates(), actor.seconds()),
                    Units.bytes(actor.bits() / 8.0),
                    Units.percent(actor.bits(), bits));
        }
        return narrowed(table);
    }

    private long allBits() {
        return summary.actors().stream().mapToLong(Summary.ActorGroup::bits).sum();
    }

    private TextTable narrowed(TextTable table) {
        return wholeNames ? table : table.narrowFirst(NAME_WIDTH);
    }

    private static String rate(long updates, double seconds) {
        Double rate = Measures.updateRate((double) updates, seconds);
        return rate == null ? "-" : Units.fixed(rate, 1);
    }
}

package dev.unbunch.table;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.session.Actor;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.text.Json;
import dev.unbunch.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tables of what the actors' bunches hold, and of what it costs. {@link Tables#ALL} lists them with the rest. */
final class ContentTables {
    /** An update as a whole, or one of its properties or calls. */
    record Content(ObjectUpdate update, @Nullable MemberValue member) {
        MemberValue field() {
            return requireNonNull(member);
        }

        ReplicatedObject object() {
            return update.object();
        }
    }

    /** The column of {@code classes} that counts the closes with one reason. */
    private record Closes(CloseReason reason, String column, String meaning) {}

    private static final List<Closes> CLOSES = IntStream.rangeClosed(0, CloseReason.TEAR_OFF.id())
            .mapToObj(CloseReason::new)
            .map(reason -> new Closes(
                    reason,
                    "closed" + reason.toString().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT),
                    "Closes with the reason `" + reason + "`."))
            .toList();

    private static final int MAX_RAW_BITS = 2048;

    static final Table<Content> BLOCKS = new Table<>(
            "blocks",
            "One row per content block: the update of one actor or subobject. A resent one stands once.",
            ContentTables::blocks);

    static final Table<Content> PROPERTIES = new Table<>(
            "properties",
            "One row per property update whose start and end are known, from the engine's classes, a schema or a recording.",
            ContentTables::properties);

    static final Table<Content> RPCS = new Table<>(
            "rpcs",
            "One row per call. With no schema, a change to one of the game's own fast arrays looks like a call and stands here too.",
            ContentTables::rpcs);

    static final Table<BandwidthLedger.Item> BANDWIDTH = new Table<>(
            "bandwidth",
            "One row per connection, second, direction and cause. The bits add up to `8 * sum(packets.bytes)`.",
            ContentTables::bandwidth);

    static final Table<ActorLedger.Tally> CLASSES =
            new Table<>("classes", "One row per connection and actor class.", ContentTables::classes);

    private ContentTables() {}

    private static void blocks(Columns<Content> table) {
        placed(table)
                .integer(
                        "bits",
                        "The size of its payload.",
                        row -> row.item().update.payload().length())
                .bool(
                        "has_properties",
                        "It starts with properties.",
                        row -> row.item().update.hasProperties())
                .integer(
                        "first_handle",
                        "The handle of its first property, which can be read with no schema.",
                        row -> row.unlessNegative(row.item().update.firstHandle()))
                .text(
                        "status",
                        "`exact` if all of it was decoded, `partial` if some, `opaque` if none, or `unfit` if it contradicts its schema.",
                        row -> row.item().update.reading().depth().label())
                .integer(
                        "known_bits",
                        "Where the part that could be read ends.",
                        row -> row.item().update.reading().knownBits())
                .text(
                        "error",
                        "How it contradicts its schema.",
                        row -> row.item().update.reading().error())
                .integer(
                        "read_bits",
                        "How many of its bits were decoded to names and values, with their handles and lengths.",
                        row -> row.item().update.reading().readBits())
                .integer(
                        "stop_handle",
                        "The handle of the first property that could not be read; null if all were.",
                        row -> row.unlessNegative(row.item().update.firstUnreadHandle()))
                .text(
                        "ancestor",
                        "The nearest of the engine's own classes that the object was read as.",
                        row -> row.item().update.object().ancestor());
    }

    private static void properties(Columns<Content> table) {
        fields(table)
                .text(
                        "type",
                        "Its C++ type, where known.",
                        row -> row.item().field().type())
                .text(
                        "value",
                        "Text, a number, or JSON for a value with parts. Null if the type is not known.",
                        ContentTables::value)
                .real("x", "The point of a vector or a movement.", row -> point(row, Vector::x))
                .real("y", "The point of a vector or a movement.", row -> point(row, Vector::y))
                .real("z", "The point of a vector or a movement.", row -> point(row, Vector::z))
                .bool(
                        "custom_delta",
                        "It travels as a field, as a fast array does, and `handle` is its field index.",
                        row -> row.item().field().customDelta())
                .wide(
                        "ref_guid",
                        "The NetGUID that a reference names, as in `actors`, `objects`, `players` and `positions`; null for `None`.",
                        row -> row.item().field().value() instanceof Value.Reference reference
                                ? row.unlessZero(reference.guid())
                                : row.none());
    }

    private static void rpcs(Columns<Content> table) {
        fields(table)
                .bool(
                        "reliable",
                        "Its bunch is reliable.",
                        row -> row.item().update.reliable())
                .text("parameters", "A JSON object; null if their types are not known.", ContentTables::value);
    }

    private static void bandwidth(Columns<BandwidthLedger.Item> table) {
        table.wide(
                        "second",
                        "Whole seconds from the session's start. A bunch counts in the second that completes it.",
                        row -> row.item().second())
                .text(
                        "direction",
                        Tables.DIRECTION,
                        row -> row.item().cause().direction().label())
                .text(
                        "category",
                        "`handshake`, `packet_header` (with acks), `bunch_header`, `control`, `exports`, `spawn`, `payload`, `resend`, `voice`, `iris`, `encrypted` (or compressed), `damaged` (or cut) or `padding`.",
                        row -> row.item().cause().category())
                .text(
                        "class_name",
                        "The actor's class, or a placed actor's name without its number.",
                        row -> row.item().cause().className())
                .text(
                        "subobject",
                        "The subobject's class or name; null for the actor itself.",
                        row -> row.item().cause().subobject())
                .wide("bits", "What the cause cost.", row -> row.item().bits());
    }

    private static void classes(Columns<ActorLedger.Tally> table) {
        table.text("class_name", "The class, or placed actors' name without its number.", row -> row.item().name)
                .wide("opens", "Channels opened.", row -> row.item().opens)
                .wide("bits", "Their payload in both directions.", row -> row.item().bits)
                .wide("updates", "The server's bunches that held something.", row -> row.item().updates)
                .real("open_seconds", "The time that its channels were open, added up.", row -> row.item().open)
                .real(
                        "updates_per_second",
                        "For one actor while its channel is open.",
                        row -> row.item().open > 0 ? row.item().updates / row.item().open : row.none())
                .real(
                        "mean_gap",
                        "Seconds between two updates of an actor.",
                        row -> row.item().gaps > 0 ? row.item().gapSeconds / row.item().gaps : row.none())
                .real(
                        "max_gap",
                        "The longest of those.",
                        row -> row.item().gaps > 0 ? row.item().longestGap : row.none())
                .real("dormant_seconds", "The time that its actors were dormant, added up.", row -> row.item().dormant);
        for (Closes closes : CLOSES) {
            table.wide(closes.column, closes.meaning, row -> row.item().closes.getOrDefault(closes.reason, 0L));
        }
        table.wide("c2s_bits", "The part of `bits` that the client sent.", row -> row.item().clientBits);
    }

    private static Columns<Content> placed(Columns<Content> table) {
        return table.text(
                        "direction",
                        Tables.DIRECTION,
                        row -> row.item().update.arrival().direction().label())
                .integer("actor_id", "The actor, as in `actors`.", row -> {
                    Actor actor = row.item().object().actor();
                    return actor == null ? row.none() : actor.id();
                })
                .wide(
                        "subobject_guid",
                        "The subobject; null for the actor itself.",
                        row -> row.unlessZero(row.item().object().subobject()))
                .text(
                        "class_name",
                        "The object's class. That of a placed actor or a stably named subobject is known only from a project or a schema.",
                        row -> row.item().object().className())
                .text(
                        "object_name",
                        "The name of such an object, without its number.",
                        row -> row.item().object().objectName());
    }

    private static Columns<Content> fields(Columns<Content> table) {
        return placed(table)
                .integer(
                        "handle",
                        "A property's handle or a call's field index. The engine's recordings number them otherwise.",
                        row -> row.item().field().handle())
                .text(
                        "name",
                        "Its name, where known.",
                        row -> row.item().field().name())
                .integer(
                        "bits",
                        "The size of its value or parameters.",
                        row -> row.item().field().bits().length())
                .bool(
                        "guessed",
                        "Its index, its handle or a movement's precision is inferred.",
                        row -> row.item().field().guessed())
                .text(
                        "raw",
                        "The first 256 bytes in hex, if they could not be read.",
                        row -> raw(row.item().field()));
    }

    private static @Nullable String raw(MemberValue field) {
        return field.value() != null
                ? null
                : field.bits()
                        .slice(0, Math.min(MAX_RAW_BITS, field.bits().length()))
                        .toHex();
    }

    private static @Nullable String value(Row<Content> row) {
        return Json.cell(row.item().field().plain(row.connection()));
    }

    private static double point(Row<Content> row, ToDoubleFunction<Vector> axis) {
        Vector point = row.item().field().point();
        return point == null ? row.none() : axis.applyAsDouble(point);
    }
}

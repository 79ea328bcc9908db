package dev.unbunch.table;

import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.Parameter;
import dev.unbunch.net.Direction;
import dev.unbunch.obstacle.Compression;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Distribution;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.text.Json;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every table. Parquet, JSON Lines, CSV, SQL and the column reference all come from these definitions. */
public final class Tables {
    record BunchItem(PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {}

    record MessageItem(Direction direction, ControlMessage message) {}

    static final String DIRECTION = "`c2s` from the client, `s2c` from the server.";

    public static final Table<Connection> CONNECTIONS = new Table<>(
            "connections",
            "One row per connection, at its first packet. Counts are for both directions together.",
            Tables::connections);

    public static final Table<PacketRow> PACKETS =
            new Table<>("packets", "One row per packet. One that was captured twice has one row.", Tables::packets);

    static final Table<BunchItem> BUNCHES = new Table<>(
            "bunches", "One row per bunch header in a decoded packet: each fragment and each resend.", Tables::bunches);

    static final Table<MessageItem> MESSAGES =
            new Table<>("messages", "One row per control message, in order of delivery.", Tables::messages);

    static final Table<NetObject> OBJECTS =
            new Table<>("objects", "One row per NetGUID exported with a path, at its first export.", Tables::objects);

    static final Table<Damage> DAMAGE =
            new Table<>("damage", "One row per packet or bunch that breaks the protocol.", Tables::damage);

    public static final List<Table<?>> ALL = List.of(
            CONNECTIONS,
            PACKETS,
            BUNCHES,
            MESSAGES,
            OBJECTS,
            ActorTable.TABLE,
            ContentTables.CLASSES,
            ContentTables.BLOCKS,
            ContentTables.PROPERTIES,
            ContentTables.RPCS,
            PlayerTables.PLAYERS,
            PlayerTables.POSITIONS,
            MoveTable.MOVES,
            ContentTables.BANDWIDTH,
            TimelineLedger.TABLE,
            GapTable.GAPS,
            FindingTables.FINDINGS,
            FindingTables.JOURNEYS,
            SavingTable.SAVINGS,
            DAMAGE);

    private Tables() {}

    private static void packets(Columns<PacketRow> table) {
        table.text("direction", DIRECTION, row -> row.item().direction.label())
                .integer("bytes", "The UDP payload's size on the wire.", row -> row.item().bytes)
                .text("kind", "`handshake` or `data`.", row -> row.item().isHandshake ? "handshake" : "data")
                .integer("seq", "The 14-bit packet number.", row -> row.unlessNegative(row.item().seq))
                .integer(
                        "ack",
                        "The newest packet that the sender had received.",
                        row -> row.unlessNegative(row.item().ack))
                .text(
                        "delivery",
                        "What the receiver's acks say: `acknowledged`; `refused` if it was lost or discarded; `unknown` if no ack was captured.",
                        row -> row.item().delivery.label())
                .text(
                        "status",
                        "`decoded`, `encrypted` (or compressed), `cut` by the snap length, or `damaged`.",
                        row -> row.item().status)
                .text(
                        "handshake",
                        "A handshake packet's type, such as `Initial` or `SteamAuth request`.",
                        row -> row.item().handshake)
                .integer(
                        "bunches",
                        "Bunch headers in a decoded data packet.",
                        row -> row.unlessNegative(row.item().bunches))
                .bool(
                        "duplicate",
                        "The network delivered this packet before.",
                        row -> row.item().order == PacketEvent.Order.DUPLICATE)
                .bool("reordered", "A newer packet came first.", row -> row.item().order == PacketEvent.Order.LATE)
                .integer(
                        "jitter_clock",
                        "The millisecond part of the send time; 1023 if unusable.",
                        row -> row.unlessNegative(row.item().jitterClock))
                .integer(
                        "server_frame_time",
                        "The server's frame time in milliseconds, where sent.",
                        row -> row.unlessNegative(row.item().frameTime))
                .text("error", "Why a damaged packet does not decode.", row -> row.item().error)
                .integer(
                        "error_bit",
                        "Where, in bits from the start of the UDP payload.",
                        row -> row.item().error == null ? row.none() : row.item().errorBit);
    }

    private static void bunches(Columns<BunchItem> table) {
        table.text("direction", DIRECTION, row -> row.item().packet.direction().label())
                .integer(
                        "channel", "The channel index.", row -> row.item().bunch.channel())
                .text(
                        "channel_type",
                        "`Control`, `Actor`, `Voice`, `DataStream` (Iris) or `Other`.",
                        row -> row.item().type)
                .bool(
                        "reliable",
                        "It is sent again if its packet is lost.",
                        row -> row.item().bunch.isReliable())
                .integer(
                        "channel_seq",
                        "The sequence of a reliable bunch, which has 10 bits in the stock engine.",
                        row -> row.item().bunch.isReliable()
                                        && !row.connection().isRecording()
                                ? row.item().bunch.sequence()
                                : row.none())
                .bool("partial", "It is a fragment.", row -> row.item().bunch.isPartial())
                .bool(
                        "partial_initial",
                        "It is a first fragment.",
                        row -> row.item().bunch.is(Bunch.PARTIAL_INITIAL))
                .bool(
                        "partial_final",
                        "It is a last fragment.",
                        row -> row.item().bunch.is(Bunch.PARTIAL_FINAL))
                .bool("opens", "It opens its channel.", row -> row.item().bunch.opens())
                .text(
                        "close_reason",
                        "Why it closes its channel; null if it does not.",
                        row -> row.item().bunch.closeReason())
                .bool(
                        "exports",
                        "It holds NetGUID exports.",
                        row -> row.item().bunch.is(Bunch.HAS_EXPORTS))
                .integer(
                        "bits",
                        "The payload's size.",
                        row -> row.item().bunch.payload().length())
                .integer(
                        "header_bits",
                        "The header's size.",
                        row -> row.item().bunch.headerBits(row.connection().profile()))
                .bool("resent", "An earlier packet in the capture held this reliable bunch.", row -> row.item().resent)
                .bool(
                        "duplicate",
                        "Its whole packet is a duplicate made by the network.",
                        row -> row.item().packet.order() == PacketEvent.Order.DUPLICATE);
    }

    private static void messages(Columns<MessageItem> table) {
        table.text("direction", DIRECTION, row -> row.item().direction.label())
                .text(
                        "name",
                        "`Hello`, `Welcome` and so on, or `Unknown`.",
                        row -> row.item().message.type())
                .integer(
                        "id", "The message's number.", row -> row.item().message.id())
                .text("fields", "Its parameters as a JSON object.", row -> fieldsJson(row.item().message))
                .integer(
                        "leftover_bits",
                        "Bits after it that the stock engine does not define.",
                        row -> row.item().message.leftover().length());
    }

    private static void objects(Columns<NetObject> table) {
        table.wide("guid", "The NetGUID.", row -> row.item().guid())
                .text(
                        "path",
                        "Its outers' names and its own, joined by dots. A spawned outer has no name.",
                        row -> row.connection().objects().path(row.item().guid()))
                .wide(
                        "checksum",
                        "The asset's network checksum, where sent.",
                        row -> row.item().checksum() == NetObject.NO_CHECKSUM
                                ? row.none()
                                : row.item().checksum())
                .text("name", "Its own name.", row -> row.item().name())
                .wide(
                        "outer_guid",
                        "The object that holds it; null for a package.",
                        row -> row.unlessZero(row.item().outerGuid()))
                .bool(
                        "no_load",
                        "The client is not to load it.",
                        row -> row.item().noLoad());
    }

    private static void damage(Columns<Damage> table) {
        table.text(
                        "direction",
                        DIRECTION,
                        row -> row.item().arrival().direction().label())
                .text(
                        "layer",
                        "`packet`, `bunch`, `exports`, `control` or `actor`.",
                        row -> row.item().layer())
                .integer(
                        "channel",
                        "The channel index, above the packet layer.",
                        row -> row.unlessNegative(row.item().channel()))
                .integer(
                        "bit_offset",
                        "Where reading stopped: in the UDP payload for a packet, otherwise in the bunch's payload.",
                        row -> row.unlessNegative(row.item().bitOffset()))
                .text("cause", "What is wrong.", row -> row.item().reason());
    }

    private static void connections(Columns<Connection> table) {
        table.text(
                        "client",
                        "The client's first address and port; null for a recording.",
                        row -> row.item().isRecording() ? null : row.item().client())
                .text(
                        "server",
                        "The server's address and port; null for a recording.",
                        row -> row.item().isRecording() ? null : row.item().server())
                .text(
                        "player",
                        "The `Name` option of the login URL.",
                        row -> row.item().login().player())
                .text(
                        "player_id",
                        "The unique id of the login.",
                        row -> row.item().login().playerId())
                .text(
                        "map",
                        "The map in the server's Welcome.",
                        row -> row.item().login().map())
                .text(
                        "game_mode",
                        "The game mode in the server's Welcome.",
                        row -> row.item().login().gameMode())
                .text(
                        "login",
                        "How far it got: `unanswered`, `in handshake`, `connected`, `logging in`, `joined`, `beacon`, `refused`, `join failed`, `wrong version` or `not captured`.",
                        row -> row.item().login().result())
                .text(
                        "close_reason",
                        "The text of CloseReason or Failure, or else the control channel's close reason.",
                        row -> row.item().closesInWindow() ? row.item().closeReason() : null)
                .text(
                        "closed_by",
                        "`client` or `server`: who ended it. Null also if the other direction is missing, so that the close may be an answer.",
                        row -> row.item().closesInWindow() ? sender(row.item().knownCloser()) : null)
                .real(
                        "duration",
                        "Seconds from its first packet to its last.",
                        row -> (row.item().window().clip(row.item().endTime())
                                        - row.item().window().clip(row.item().startTime()))
                                / 1e9)
                .integer(
                        "address_changes",
                        "How often a restart handshake moved it to a new address.",
                        row -> row.item().clientAddresses().size() - 1)
                .text(
                        "engine",
                        "The engine releases that the bytes allow.",
                        row -> row.item().engine())
                .text(
                        "profile",
                        "The profile that decoded it, as a profile file.",
                        row -> row.item().profile())
                .bool(
                        "guessed",
                        "The choice of server, or that encrypted traffic is Unreal at all, is a guess.",
                        row -> row.item().isGuessed())
                .bool(
                        "iris",
                        "It replicates with Iris.",
                        row -> row.item().login().usesIris())
                .wide(
                        "client_checksum",
                        "The client's network checksum.",
                        row -> row.unboxed(row.item().login().clientChecksum()))
                .wide(
                        "server_checksum",
                        "The server's network checksum, where sent.",
                        row -> row.unboxed(row.item().login().serverChecksum()));
        table.real(
                        "round_trip_ms",
                        "The median round trip, with each end's wait for its tick.",
                        row -> median(row, row.item().timing().roundTrips()))
                .real(
                        "tick_ms",
                        "The median time between the server's bursts.",
                        row -> median(row, row.item().timing().tickSpacing()))
                .text(
                        "obstacle",
                        "What hides its unreadable packets: `aes-ecb`, `aes-gcm-bit`, `aes-gcm-byte`, `aes`, `dtls`, `oodle` or `unknown`; null if it has none.",
                        row -> row.item().opaquePackets().obstacle())
                .real(
                        "compression_saving",
                        "The share of the compressed packets' bytes that Oodle saved, from 0 to 1.",
                        row -> saving(row, row.item().opaquePackets().compression()));
        for (Counter counter : Counter.values()) {
            table.wide(
                    counter.key(),
                    counter.description(),
                    row -> row.item().countsInWindow(Direction.CLIENT_TO_SERVER).get(counter)
                            + row.item()
                                    .countsInWindow(Direction.SERVER_TO_CLIENT)
                                    .get(counter));
        }
    }

    private static double median(Row<?> row, Distribution times) {
        return times.count() == 0 ? row.none() : times.millis(0.5);
    }

    private static double saving(Row<?> row, @Nullable Compression compression) {
        return compression == null ? row.none() : compression.saving();
    }

    private static @Nullable String sender(@Nullable Direction direction) {
        return direction == null ? null : direction.sender();
    }

    /** A message's parameters as a JSON object. */
    public static String fieldsJson(ControlMessage message) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Parameter parameter : message.type().parameters()) {
            Object value = message.fields().get(parameter.name());
            if (value instanceof Long number && parameter.kind() == Parameter.Kind.U64) {
                fields.put(parameter.name(), new BigInteger(Long.toUnsignedString(number)));
            } else if (value != null) {
                fields.put(parameter.name(), value instanceof Bits bytes ? bytes.toHex() : value);
            }
        }
        return Json.toText(fields);
    }
}

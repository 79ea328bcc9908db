package dev.unbunch.arena;

import static dev.unbunch.schema.ValueType.BOOL;
import static dev.unbunch.schema.ValueType.FLOAT;
import static dev.unbunch.schema.ValueType.INT32;
import static dev.unbunch.schema.ValueType.OBJECT;
import static dev.unbunch.schema.ValueType.STRING;
import static dev.unbunch.schema.ValueType.UINT8;

import dev.unbunch.actor.Vector;
import dev.unbunch.control.NetworkChecksum;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.layout.TypeResolver;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.Provenance;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Member.Condition;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.ValueType;
import dev.unbunch.session.Connection;
import dev.unbunch.world.ActorClass;
import dev.unbunch.world.ActorClass.Relevancy;
import dev.unbunch.world.Catalog;
import java.util.List;
import java.util.stream.Stream;

/** The classes of the practice game, as data. */
public final class ArenaClasses {
    /** The game has one numbering in every release: it has the Actor of 5.7, and states the index of each RPC. */
    private static final ClassSchema ACTOR = actor().moving(Movement.Precision.DEFAULT);

    private static final ValueType PLACE = new ValueType.VectorType(Vector.Quantization.WHOLE);
    private static final ValueType FACING = new ValueType.RotatorType();
    private static final ValueType ITEMS = new ValueType.FastArray(
            new ValueType.Struct("FArenaItem", List.of(new Member("Name", STRING), new Member("Count", INT32))));

    static final ActorClass GAME_STATE = new ActorClass(
            ACTOR.extend(
                    "ArenaGameState",
                    List.of(new Member("ElapsedSeconds", INT32), new Member("Seed", INT32, Condition.INITIAL_ONLY)),
                    List.of()),
            Relevancy.ALWAYS,
            2,
            2);

    static final ActorClass PLAYER_STATE = new ActorClass(
            ACTOR.extend(
                    "ArenaPlayerState",
                    List.of(
                            new Member("PlayerName", STRING),
                            new Member("Score", INT32),
                            new Member("bIsABot", BOOL, Condition.INITIAL_ONLY)),
                    List.of()),
            Relevancy.ALWAYS,
            2,
            1);

    static final ActorClass CONTROLLER = new ActorClass(
            ACTOR.extend(
                    "ArenaPlayerController",
                    List.of(new Member("Pawn", OBJECT)),
                    List.of(
                            new Rpc(
                                    "ServerListenToStash",
                                    Rpc.Target.SERVER,
                                    true,
                                    List.of(new Member("bListen", BOOL)),
                                    12),
                            new Rpc(
                                    "ClientStashChanged",
                                    Rpc.Target.CLIENT,
                                    true,
                                    List.of(new Member("Items", ITEMS)),
                                    11))),
            Relevancy.CONTROLLER,
            10,
            3);

    static final ActorClass CHARACTER = new ActorClass(
            ACTOR.extend(
                            "ArenaCharacter",
                            List.of(new Member("PlayerState", OBJECT), new Member("Health", FLOAT)),
                            List.of(
                                    new Rpc(
                                            "ServerMove",
                                            Rpc.Target.SERVER,
                                            false,
                                            List.of(
                                                    new Member("TimeStamp", FLOAT),
                                                    new Member("Location", PLACE),
                                                    new Member("Facing", FACING)),
                                            14),
                                    new Rpc(
                                            "ServerFire",
                                            Rpc.Target.SERVER,
                                            true,
                                            List.of(new Member("Shot", INT32)),
                                            13),
                                    new Rpc(
                                            "MulticastFired",
                                            Rpc.Target.MULTICAST,
                                            false,
                                            List.of(new Member("Muzzle", PLACE)),
                                            12)))
                    .moving(Movement.Precision.CHARACTER),
            Relevancy.DISTANCE,
            30,
            3);

    static final ActorClass PROJECTILE =
            new ActorClass(ACTOR.extend("ArenaProjectile", List.of(), List.of()), Relevancy.DISTANCE, 10, 2.5);

    static final ActorClass PICKUP = new ActorClass(
            ACTOR.extend("ArenaPickup", List.of(new Member("bAvailable", BOOL), new Member("Spin", FACING)), List.of()),
            Relevancy.DISTANCE,
            30,
            1);

    static final ActorClass COURIER = new ActorClass(
            ACTOR.extend(
                    "ArenaCourier",
                    List.of(new Member("Manifest", STRING)),
                    List.of(
                            new Rpc(
                                    "MulticastCargo",
                                    Rpc.Target.MULTICAST,
                                    true,
                                    List.of(new Member("Text", STRING)),
                                    11),
                            new Rpc(
                                    "MulticastRumour",
                                    Rpc.Target.MULTICAST,
                                    false,
                                    List.of(new Member("Text", STRING)),
                                    12))),
            Relevancy.ALWAYS,
            30,
            3);
    static final ActorClass FLAG =
            new ActorClass(COURIER.schema().extend("ArenaFlag", List.of(), List.of()), Relevancy.ALWAYS, 30, 0.2);

    /** Only the server's build has it. */
    static final ActorClass EXPANSION_CRATE =
            new ActorClass(ACTOR.extend("ArenaExpansionCrate", List.of(), List.of()), Relevancy.ALWAYS, 1, 1);

    static final ClassSchema WEAPON = new ClassSchema(
            "ArenaWeapon",
            null,
            List.of(new Member("Ammo", UINT8, Condition.OWNER_ONLY), new Member("LastShot", INT32)),
            List.of());

    static final ClassSchema SHIELD =
            new ClassSchema("ArenaShield", null, List.of(new Member("Charges", UINT8)), List.of());

    private static final List<ActorClass> ACTORS = List.of(
            GAME_STATE, PLAYER_STATE, CONTROLLER, CHARACTER, PROJECTILE, PICKUP, COURIER, FLAG, EXPANSION_CRATE);
    private static final List<ClassSchema> SUBOBJECTS = List.of(WEAPON, SHIELD);

    public static final Schema SCHEMA =
            Schema.of(Stream.concat(ACTORS.stream().map(ActorClass::schema), SUBOBJECTS.stream())
                    .toList());

    private ArenaClasses() {}

    private static ClassSchema actor() {
        Profile fixed = Profile.engine("5.7");
        List<Member> properties = new TypeResolver(fixed, fixed.release())
                .resolve(StockClasses.of(fixed.release()).actor().properties());
        return new ClassSchema(
                StockClasses.ACTOR,
                null,
                properties.stream()
                        .map(property -> property.type() instanceof ValueType.MovementType
                                ? new Member(property.name(), property.type(), Condition.SKIP_OWNER)
                                : property)
                        .toList(),
                List.of());
    }

    static Catalog catalog(Profile profile) {
        return new Catalog("/Script/Arena", ACTORS, SUBOBJECTS, profile);
    }

    static Catalog clientCatalog(Profile profile) {
        return new Catalog(
                "/Script/Arena",
                ACTORS.stream().filter(type -> !type.equals(EXPANSION_CRATE)).toList(),
                SUBOBJECTS,
                profile);
    }

    /** The practice game's schema for a connection that was welcomed to its map and game mode, and otherwise none. */
    public static Schema schemaOf(Connection connection) {
        if (!ArenaGame.MAP.equals(connection.login().map())) {
            return Schema.EMPTY;
        }
        DemoHeader recording = connection.recording();
        Provenance provenance = recording == null ? null : recording.provenance();
        String gameMode =
                provenance != null ? provenance.gameMode() : connection.login().gameMode();
        return gameMode == null || gameMode.isEmpty() || gameMode.equals(ArenaGame.GAME_MODE) ? SCHEMA : Schema.EMPTY;
    }

    /** The settings that the practice server and its clients share. */
    public static DriverSettings settings(Profile profile) {
        return DriverSettings.stock(profile, NetworkChecksum.of("Arena", "1.0.0", 0, profile.networkVersion(), 0))
                .askingFrameTime();
    }
}

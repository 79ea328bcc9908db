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
import dev.unbunch.profile.Profile;
import dev.unbunch.replication.ActorClass;
import dev.unbunch.replication.ActorClass.Relevancy;
import dev.unbunch.replication.Catalog;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Member.Condition;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.ValueType;
import java.util.List;

/** The classes of the practice game, as data. */
public final class ArenaClasses {
    private static final ClassSchema ACTOR = ClassSchema.actor(Movement.Precision.DEFAULT);
    private static final ValueType PLACE = new ValueType.VectorType(Vector.Quantization.WHOLE);
    private static final ValueType FACING = new ValueType.RotatorType();
    private static final ValueType ITEMS = new ValueType.FastArray(
            new ValueType.Struct(List.of(new Member("Name", STRING), new Member("Count", INT32))));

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
                                    List.of(new Member("bListen", BOOL))),
                            new Rpc(
                                    "ClientStashChanged",
                                    Rpc.Target.CLIENT,
                                    true,
                                    List.of(new Member("Items", ITEMS))))),
            Relevancy.CONTROLLER,
            10,
            3);

    static final ActorClass CHARACTER = new ActorClass(
            ClassSchema.actor(Movement.Precision.CHARACTER)
                    .extend(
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
                                                    new Member("Facing", FACING))),
                                    new Rpc("ServerFire", Rpc.Target.SERVER, true, List.of(new Member("Shot", INT32))),
                                    new Rpc(
                                            "MulticastFired",
                                            Rpc.Target.MULTICAST,
                                            false,
                                            List.of(new Member("Muzzle", PLACE))))),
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

    static final ClassSchema WEAPON = new ClassSchema(
            "ArenaWeapon",
            null,
            List.of(new Member("Ammo", UINT8, Condition.OWNER_ONLY), new Member("LastShot", INT32)),
            List.of());

    static final ClassSchema SHIELD =
            new ClassSchema("ArenaShield", null, List.of(new Member("Charges", UINT8)), List.of());

    private ArenaClasses() {}

    static Catalog catalog(Profile profile) {
        return new Catalog(
                "/Script/Arena",
                List.of(GAME_STATE, PLAYER_STATE, CONTROLLER, CHARACTER, PROJECTILE, PICKUP),
                List.of(WEAPON, SHIELD),
                profile);
    }

    /** The settings that the practice server and its clients share. */
    public static DriverSettings settings(Profile profile) {
        return DriverSettings.stock(profile, NetworkChecksum.of("Arena", "1.0.0", 0, profile.networkVersion(), 0))
                .askingFrameTime();
    }
}

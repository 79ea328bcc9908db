package dev.unbunch.arena;

import static java.util.Objects.requireNonNull;

import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.ValueType;
import dev.unbunch.world.ActorClass;
import dev.unbunch.world.Catalog;
import java.util.List;

/** The classes of {@link MeadowGame}. They descend from the engine's own, and the decoder is never given them. */
record MeadowClasses(ActorClass gameState, ActorClass playerState, ActorClass controller, ActorClass character) {
    static MeadowClasses of(Release release) {
        StockClasses stock = StockClasses.of(release);
        return new MeadowClasses(
                new ActorClass(
                        extend(stock, "GameStateBase", "MeadowGameState", "Round"), ActorClass.Relevancy.ALWAYS, 2, 2),
                new ActorClass(
                        extend(stock, "PlayerState", "MeadowPlayerState", "Team"), ActorClass.Relevancy.ALWAYS, 2, 1),
                new ActorClass(
                        extend(stock, "PlayerController", "MeadowPlayerController", "Coins"),
                        ActorClass.Relevancy.CONTROLLER,
                        10,
                        3),
                new ActorClass(
                        extend(stock, "Character", "MeadowCharacter", "Stamina").moving(Movement.Precision.CHARACTER),
                        ActorClass.Relevancy.DISTANCE,
                        30,
                        3));
    }

    private static ClassSchema extend(StockClasses stock, String parent, String name, String property) {
        return skippingOwner(requireNonNull(stock.find(parent)))
                .extend(name, List.of(new Member(property, ValueType.INT32)), List.of());
    }

    /** A client predicts its own pawn, so it is sent neither that pawn's movement nor Character's properties. */
    private static ClassSchema skippingOwner(ClassSchema type) {
        ClassSchema parent = type.parent();
        return new ClassSchema(
                type.name(),
                parent == null ? null : skippingOwner(parent),
                type.properties().stream()
                        .map(property -> type.name().equals("Character")
                                        || property.name().equals("ReplicatedMovement")
                                ? new Member(
                                        property.name(),
                                        property.type(),
                                        Member.Condition.SKIP_OWNER,
                                        property.handle(),
                                        property.uncertain())
                                : property)
                        .toList(),
                type.rpcs());
    }

    private List<ActorClass> all() {
        return List.of(gameState, playerState, controller, character);
    }

    Schema schema() {
        return Schema.of(all().stream().map(ActorClass::schema).toList());
    }

    Catalog catalog(Profile profile) {
        return new Catalog("/Script/Meadow", all(), List.of(), profile);
    }
}

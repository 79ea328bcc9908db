package dev.unbunch.project.asset;

import static dev.unbunch.project.asset.PackageWriter.ENGINE;
import static dev.unbunch.project.asset.PackageWriter.parameter;
import static dev.unbunch.project.asset.PackageWriter.plain;
import static dev.unbunch.project.asset.PackageWriter.replicated;

import dev.unbunch.project.asset.MovementPrecision.RotatorLevel;
import dev.unbunch.project.asset.MovementPrecision.VectorLevel;
import dev.unbunch.project.asset.PropertyType.Reference;
import dev.unbunch.project.asset.PropertyType.Scalar;
import dev.unbunch.project.asset.ReplicatedEvent.Direction;
import java.io.IOException;
import java.util.List;

/** One of each thing that a package can declare. */
final class SampleAssets {
    static final String PACKAGE = "/Game/Sample";
    static final ObjectPath ACTOR = new ObjectPath(ENGINE, "Actor");
    static final Component MESH = new Component("Mesh", new ObjectPath(ENGINE, "StaticMeshComponent"));

    static final BlueprintClass DOOR = new BlueprintClass(
            new ObjectPath(PACKAGE, "B_Door_C"),
            new ObjectPath("/Props/B_Prop", "B_Prop_C"),
            List.of(
                    replicated("Is Open", Scalar.BOOL),
                    plain("Öffner", Reference.OBJECT),
                    replicated(
                            "Keys",
                            new PropertyType.Array(new PropertyType.Struct(new ObjectPath("/Game/S_Key", "S_Key"))))),
            List.of(
                    new ReplicatedEvent(
                            "Knock Twice", Direction.SERVER, true, List.of(parameter("Force", Scalar.FLOAT))),
                    new ReplicatedEvent("Refuse", Direction.CLIENT, false, List.of()),
                    new ReplicatedEvent("Creak", Direction.MULTICAST, false, List.of())),
            List.of(MESH),
            new MovementPrecision(VectorLevel.ROUND_TWO_DECIMALS, null, RotatorLevel.SHORT_COMPONENTS));

    static final UserStruct KEY = new UserStruct(
            new ObjectPath(PACKAGE, "S_Key"),
            List.of(plain("Cut_2", Scalar.INT32), plain("Owner Name", Scalar.STRING)));

    static final UserEnum LOCK = new UserEnum(
            new ObjectPath(PACKAGE, "E_Lock"),
            List.of(new UserEnum.Entry("Open", 0), new UserEnum.Entry("Shut tight", 1)),
            2);

    static final PlacedActor PLACED =
            new PlacedActor(PACKAGE, "Door_0", new ObjectPath("/Game/B_Gate", "B_Gate_C"), List.of(MESH));

    static final Redirector MOVED =
            new Redirector(new ObjectPath(PACKAGE, "B_Old_C"), new ObjectPath("/Game/B_New", "B_New_C"));

    private SampleAssets() {}

    static PackageWriter everything(SavedBy version) {
        return new PackageWriter(version, PACKAGE)
                .add(DOOR)
                .add(KEY)
                .add(LOCK)
                .add(PLACED)
                .add(MOVED);
    }

    static BlueprintClass withVariables(List<Variable> variables) {
        return new BlueprintClass(DOOR.path(), ACTOR, variables, List.of(), List.of(), MovementPrecision.INHERITED);
    }

    static PackageResult read(PackageWriter writer) throws IOException {
        return PackageReader.read(writer.toBytes(), PACKAGE);
    }
}

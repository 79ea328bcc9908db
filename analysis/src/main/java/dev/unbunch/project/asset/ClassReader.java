package dev.unbunch.project.asset;

import dev.unbunch.project.asset.MovementPrecision.RotatorLevel;
import dev.unbunch.project.asset.MovementPrecision.VectorLevel;
import dev.unbunch.project.asset.ObjectTable.Export;
import dev.unbunch.project.asset.ReplicatedEvent.Direction;
import dev.unbunch.project.asset.Tags.Tag;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a compiled Blueprint class, which is saved beside the graphs that it was compiled from. */
final class ClassReader {
    private static final int NET = 0x40;
    private static final int RELIABLE = 0x80;
    private static final int MULTICAST = 0x4000;
    private static final int SERVER = 0x20_0000;
    private static final int CLIENT = 0x100_0000;

    private final OpenPackage asset;
    private final ObjectTable objects;
    private final FieldReader fields;

    ClassReader(OpenPackage asset, FieldReader fields) {
        this.asset = asset;
        this.objects = asset.objects();
        this.fields = fields;
    }

    /** Returns null for a class that had lost its parent when it was saved: no game can load it. */
    @Nullable
    BlueprintClass read(Export export, @Nullable Export defaults) throws IOException {
        FieldReader.Owner owner = fields.readOwner(fields.open(export));
        ObjectPath parent = objects.path(owner.parent());
        if (parent == null) {
            return null;
        }
        List<ReplicatedEvent> events = new ArrayList<>();
        for (FieldReader.Field function : owner.functions()) {
            ReplicatedEvent event = readEvent(function);
            if (event != null) {
                events.add(event);
            }
        }
        return new BlueprintClass(
                objects.path(export),
                parent,
                owner.properties(),
                events,
                Subobjects.ofClass(objects, export, defaults),
                defaults == null ? MovementPrecision.INHERITED : readMovement(defaults));
    }

    /** Returns null unless the function is a new RPC. */
    private @Nullable ReplicatedEvent readEvent(FieldReader.Field field) throws IOException {
        FieldReader.Owner function = fields.readOwner(field);
        Cursor in = function.rest();
        long flagsOffset = in.position();
        int flags = in.i32();
        in.skipIf((flags & NET) != 0, 2); // replication offset
        in.skipIf(asset.versions().ue4() >= 451, 8); // entry into the event graph
        if (in.remaining() != 0) {
            throw in.damaged("a function is followed by " + in.remaining() + " more bytes");
        }
        if ((flags & NET) == 0 || function.parent() != 0) {
            return null;
        }
        Direction direction = switch (flags & (SERVER | CLIENT | MULTICAST)) {
            case SERVER -> Direction.SERVER;
            case CLIENT -> Direction.CLIENT;
            case MULTICAST -> Direction.MULTICAST;
            default -> throw SkipException.damaged(flagsOffset, "a replicated event has no single direction");
        };
        // A function's other properties are its locals.
        List<Variable> parameters = function.properties().stream()
                .filter(property -> (property.flags() & Variable.PARAMETER) != 0)
                .toList();
        return new ReplicatedEvent(field.export().name(), direction, (flags & RELIABLE) != 0, parameters);
    }

    /** The default object stores only the values that differ from its parent's. */
    private MovementPrecision readMovement(Export defaults) throws IOException {
        Tag movement = asset.tags().findInObject(objects.open(defaults), "ReplicatedMovement");
        if (movement == null || !movement.struct().equals("RepMovement")) {
            return MovementPrecision.INHERITED;
        }
        VectorLevel location = null;
        VectorLevel velocity = null;
        RotatorLevel rotation = null;
        Cursor in = movement.value();
        for (Tag tag = asset.tags().next(in); tag != null; tag = asset.tags().next(in)) {
            switch (tag.name()) {
                case "LocationQuantizationLevel" -> location = readVectorLevel(tag.value());
                case "VelocityQuantizationLevel" -> velocity = readVectorLevel(tag.value());
                case "RotationQuantizationLevel" -> rotation = readRotatorLevel(tag.value());
                default -> {}
            }
        }
        return new MovementPrecision(location, velocity, rotation);
    }

    private VectorLevel readVectorLevel(Cursor in) throws IOException {
        String level = asset.names().read(in);
        return switch (level) {
            case "EVectorQuantization::RoundWholeNumber" -> VectorLevel.ROUND_WHOLE_NUMBER;
            case "EVectorQuantization::RoundOneDecimal" -> VectorLevel.ROUND_ONE_DECIMAL;
            case "EVectorQuantization::RoundTwoDecimals" -> VectorLevel.ROUND_TWO_DECIMALS;
            default -> throw in.damaged(level + " is no level of vector quantization");
        };
    }

    private RotatorLevel readRotatorLevel(Cursor in) throws IOException {
        String level = asset.names().read(in);
        return switch (level) {
            case "ERotatorQuantization::ByteComponents" -> RotatorLevel.BYTE_COMPONENTS;
            case "ERotatorQuantization::ShortComponents" -> RotatorLevel.SHORT_COMPONENTS;
            default -> throw in.damaged(level + " is no level of rotator quantization");
        };
    }
}

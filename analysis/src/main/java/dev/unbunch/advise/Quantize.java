package dev.unbunch.advise;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Movement;
import dev.unbunch.session.Actor;
import dev.unbunch.text.Units;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values that are sent with more precision than a game is likely to need. Each is written again in the smaller form. */
final class Quantize implements Rule {
    /** Fewer values than this do not show a range. */
    private static final int MIN_VALUES = 20;

    /** Numbers that must stay exact, and angles whose error a player would see, by a word of their name. */
    private static final Pattern EXACT = Pattern.compile(
            "(?i:time|stamp|seconds|clock|seed|hash|guid)|(?:Id|ID|Key|Handle|Index|Frame)(?![a-z])|(?<![A-Za-z])id(?![a-z])");

    private static final Pattern AIMED = Pattern.compile("Aim|View|Look|Control|Camera");

    private static final Movement.Precision TENTHS = new Movement.Precision(10, 1, Rotator.BYTE);

    private final Tallies tallies;
    private final MemberStates<Map<String, Double>> latest = new MemberStates<>(() -> new HashMap<>(2));

    Quantize(Tallies tallies) {
        this.tallies = tallies;
    }

    @Override
    public void bunch(SentBunch bunch) {
        if (tallies.isInitialState(bunch)) {
            return;
        }
        for (int i = 0; i < bunch.members.size(); i++) {
            SentMember member = bunch.members.get(i);
            if (member.isDropped()) {
                continue;
            }
            if (member.value instanceof Value.Move move && member.name.equals("ReplicatedMovement")) {
                movement(bunch, member, move.movement());
            } else if (!member.isStock) {
                member.parts().forEach(part -> note(bunch, member, part));
            }
        }
    }

    private void note(SentBunch bunch, SentMember member, Struct.Part part) {
        Value value = part.value();
        if (value instanceof Value.Point point) {
            vector(bunch, member, part, point.vector());
        } else if (value instanceof Value.Rotation rotation) {
            rotator(bunch, member, part, rotation.rotator());
        } else if (value instanceof Value.Float32 number) {
            number(bunch, member, part, number.value(), Float.SIZE);
        } else if (value instanceof Value.Float64 number) {
            number(bunch, member, part, number.value(), Double.SIZE);
        }
    }

    private static int size(Consumer<BitWriter> writer) {
        BitWriter out = new BitWriter(32);
        writer.accept(out);
        return out.length();
    }

    private void movement(SentBunch bunch, SentMember member, Movement movement) {
        Vector at = movement.location();
        Fine found = tallies.of(bunch.time(), member.subject(Waste.FINE_MOVEMENT), Fine::new);
        found.seen++;
        // The precision is not sent, but a digit in the second decimal place shows it.
        if (Math.round(at.x() * 100) % 10 != 0
                || Math.round(at.y() * 100) % 10 != 0
                || Math.round(at.z() * 100) % 10 != 0) {
            found.save(member.shorten(size(out -> movement.write(out, Movement.Precision.CHARACTER, bunch.wire))
                    - size(out -> movement.write(out, TENTHS, bunch.wire))));
        }
    }

    private void rotator(SentBunch bunch, SentMember member, Struct.Part part, Rotator rotator) {
        if (rotator.equals(Rotator.ZERO)) {
            return;
        }
        Fine found = tallies.of(bunch.time(), member.subject(Waste.FINE_ROTATOR, part), Fine::new);
        BitWriter bytes = new BitWriter(8);
        rotator.write(bytes, Rotator.BYTE);
        Rotator coarse = Rotator.read(new BitReader(bytes.toBits()), Rotator.BYTE);
        found.seen++;
        found.save(member.shorten(size(out -> rotator.write(out, Rotator.SHORT)) - bytes.length()));
        for (double error : new double[] {
            rotator.pitch() - coarse.pitch(), rotator.yaw() - coarse.yaw(), rotator.roll() - coarse.roll()
        }) {
            found.error = Math.max(found.error, Math.abs(Math.IEEEremainder(error, 360)));
        }
    }

    private void vector(SentBunch bunch, SentMember member, Struct.Part part, Vector vector) {
        BitWriter plain = new BitWriter(32);
        vector.writePlain(plain, bunch.wire);
        // A parameter that is zero is left out, and a vector that is quantized already does not have these bits.
        if ((member.isCall && vector.equals(Vector.ZERO)) || member.find(plain.toBits(), 0) < 0) {
            return;
        }
        Vectors found = tallies.of(bunch.time(), member.subject(Waste.PLAIN_VECTOR, part), Vectors::new);
        found.note(vector.x());
        found.note(vector.y());
        found.note(vector.z());
        found.seen++;
        found.wasteful++;
        for (VectorForm form : VectorForm.values()) {
            found.savings.merge(
                    form, (long) member.savingIfShorter(plain.length() - form.bits(vector, bunch.wire)), Long::sum);
        }
        found.isBounded |= !bunch.wire.has(Gate.SCALED_VECTORS);
        member.block.noteShortened();
    }

    private void number(SentBunch bunch, SentMember member, Struct.Part part, double value, int width) {
        Numbers found = tallies.of(bunch.time(), member.subject(Waste.PLAIN_NUMBER, part), Numbers::new);
        Double before = latest.of(bunch.actor, member).put(part.name(), value);
        found.rises += before != null && value > before ? 1 : 0;
        found.falls += before != null && value < before ? 1 : 0;
        found.note(value);
        found.noteHandle(member.handle);
        found.seen++;
        if (!member.isCall || value != 0) {
            found.save(member.savingIfShorter(width - Short.SIZE));
            found.savedAsByte += member.savingIfShorter(width - Byte.SIZE);
            member.block.noteShortened();
        }
    }

    @Override
    public void ended(Actor actor) {
        latest.forget(actor);
    }

    private static String plain(double value) {
        return new BigDecimal(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** A movement or a rotator, which has one coarser form. */
    private static final class Fine extends Tally {
        double error;

        @Override
        Tally plus(Tally other) {
            error = other instanceof Fine fine ? Math.max(error, fine.error) : error;
            return super.plus(other);
        }

        @Override
        @Nullable
        Advice advice(Subject subject, Span span) {
            if (wasteful < MIN_VALUES || AIMED.matcher(subject.member()).find()) {
                return null;
            }
            return subject.waste() == Waste.FINE_MOVEMENT
                    ? new Advice(
                            saved,
                            "Its location is sent to 0.01 cm. To 0.1 cm, it would be off by 0.05 cm at most.",
                            share("movement") + " had a second decimal place.",
                            "In the constructor, set GetReplicatedMovement_Mutable().LocationQuantizationLevel to EVectorQuantization::RoundOneDecimal; in a Blueprint, it is under Replication > Replicated Movement.")
                    : new Advice(
                            saved,
                            "The rotator takes 16 bits an axis. With 8, it would be "
                                    + (error == 0 ? "exact." : "off by " + plain(error) + " degrees at most."),
                            "The saving was found by encoding " + Units.count(wasteful, "value")
                                    + " with 8 bits an axis.",
                            "Wrap it in a struct whose NetSerialize calls FRotator::SerializeCompressed.");
        }
    }

    /** The range of some numbers. */
    private abstract static class Ranged extends Tally {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        boolean isWhole = true;

        void note(double value) {
            min = Math.min(min, value);
            max = Math.max(max, value);
            isWhole &= value == Math.rint(value);
        }

        /** Not a number if any value was none, which then fits no range. */
        double magnitude() {
            return Math.max(-min, max);
        }

        String range() {
            return "from " + plain(min) + " to " + plain(max) + ".";
        }

        @Override
        Tally plus(Tally other) {
            if (other instanceof Ranged ranged) {
                min = Math.min(min, ranged.min);
                max = Math.max(max, ranged.max);
                isWhole &= ranged.isWhole;
            }
            return super.plus(other);
        }
    }

    private enum VectorForm {
        NORMAL("FVector_NetQuantizeNormal", 32_767, 0),
        WHOLE("FVector_NetQuantize", 1, Vector.Quantization.WHOLE.maxBits()),
        TENTHS("FVector_NetQuantize10", 10, Vector.Quantization.TENTHS.maxBits()),
        HUNDREDTHS("FVector_NetQuantize100", 100, Vector.Quantization.HUNDREDTHS.maxBits());

        final String type;
        final int scale;
        final int maxBits;

        VectorForm(String type, int scale, int maxBits) {
            this.type = type;
            this.scale = scale;
            this.maxBits = maxBits;
        }

        int bits(Vector vector, Profile wire) {
            return this == NORMAL
                    ? 3 * Short.SIZE
                    : size(out -> vector.writeQuantized(out, new Vector.Quantization(scale, maxBits), wire));
        }
    }

    private static final class Vectors extends Ranged {
        /** Smaller vectors than this are no places, and keep two decimals. */
        private static final int SMALL = 100;

        final Map<VectorForm, Long> savings = new EnumMap<>(VectorForm.class);

        /** Whether the engine is one whose quantized vectors clamp what is too large. */
        boolean isBounded;

        @Override
        Tally plus(Tally other) {
            if (other instanceof Vectors vectors) {
                vectors.savings.forEach((form, bits) -> savings.merge(form, bits, Long::sum));
                isBounded |= vectors.isBounded;
            }
            return super.plus(other);
        }

        @Override
        @Nullable
        Advice advice(Subject subject, Span span) {
            VectorForm form = magnitude() <= 1
                    ? VectorForm.NORMAL
                    : isWhole ? VectorForm.WHOLE : magnitude() < SMALL ? VectorForm.HUNDREDTHS : VectorForm.TENTHS;
            boolean fits =
                    form == VectorForm.NORMAL || magnitude() * form.scale < (isBounded ? 1L << form.maxBits : 1L << 52);
            if (seen < MIN_VALUES || !fits || EXACT.matcher(subject.member()).find()) {
                return null;
            }
            return new Advice(
                    savings.getOrDefault(form, 0L),
                    "The vector is sent at full precision. As " + form.type + ", it would be "
                            + (isWhole ? "exact." : "off by " + plain(0.5 / form.scale) + " an axis at most."),
                    "The components of " + Units.count(seen, "value") + " ran " + range(),
                    "Declare it as " + form.type + ".");
        }
    }

    private static final class Numbers extends Ranged {
        /** The advised type holds this many times the largest value, since one session does not show every value. */
        private static final int HEADROOM = 4;

        /** And it has at least this many steps between the smallest and the largest. */
        private static final int MIN_STEPS = 100;

        long savedAsByte;
        long rises;
        long falls;
        int firstHandle = Integer.MAX_VALUE;
        int lastHandle = Integer.MIN_VALUE;

        /** A recording gives the members of different structs one name, and one range would not suit them all. */
        void noteHandle(int handle) {
            firstHandle = Math.min(firstHandle, handle);
            lastHandle = Math.max(lastHandle, handle);
        }

        @Override
        Tally plus(Tally other) {
            if (other instanceof Numbers numbers) {
                savedAsByte += numbers.savedAsByte;
                rises += numbers.rises;
                falls += numbers.falls;
                noteHandle(numbers.firstHandle);
                noteHandle(numbers.lastHandle);
            }
            return super.plus(other);
        }

        @Override
        @Nullable
        Advice advice(Subject subject, Span span) {
            // What mostly rises is a clock or a count, whatever its name, and will outgrow any range. A constant shows
            // none.
            if (seen < MIN_VALUES
                    || min == max
                    || firstHandle != lastHandle
                    || rises > 3 * falls
                    || EXACT.matcher(subject.member()).find()) {
                return null;
            }
            String values = Units.count(seen, "value") + (isWhole ? " were whole numbers " : " ran ") + range();
            if (isWhole && min >= 0 && 2 * max <= 255) {
                return new Advice(
                        savedAsByte,
                        "It is sent as a floating-point number, but a byte would hold it exactly.",
                        values,
                        "Declare it as uint8.");
            }
            String type = min < 0 ? "int16" : "uint16";
            for (int scale = isWhole ? 1 : 10_000; scale >= 1; scale /= 10) {
                if (HEADROOM * magnitude() * scale <= (min < 0 ? Short.MAX_VALUE : 0xFFFF)
                        && (isWhole || (max - min) * scale >= MIN_STEPS)) {
                    return new Advice(
                            saved,
                            "The number is sent at full precision. In 16 bits, it would be "
                                    + (isWhole ? "exact." : "off by " + plain(0.5 / scale) + " at most."),
                            values,
                            scale == 1
                                    ? "Declare it as " + type + "."
                                    : "Replicate it as " + type + ", multiplied by " + Units.count(scale)
                                            + " and rounded.");
                }
            }
            return null;
        }
    }
}

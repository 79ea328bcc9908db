package dev.unbunch.stock;

import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.TagForm;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Field;
import dev.unbunch.schema.TagNames;
import dev.unbunch.session.Connection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the trials of one connection's classes, and finds the form of its gameplay tags on the way. */
final class Trials {
    /** Is shown each block that a trial has read without contradiction. */
    interface Witness {
        void read(GameClass type, Trial trial, SeenBlock seen, BlockReading reading);
    }

    private static final String UNKNOWN = "";

    private final Connection connection;
    private final Witness witness;
    private final TagGuess tags = new TagGuess();
    private @Nullable Variant unknown;

    Trials(Connection connection, Witness witness) {
        this.connection = connection;
        this.witness = witness;
    }

    /** For a class that descends from nothing known. Its calls can still be framed. */
    Variant unknown() {
        if (unknown == null || !unknown.codec().encoding().profile().equals(connection.profile())) {
            unknown = new Variant(
                    UNKNOWN,
                    new BlockCodec(ClassLayout.UNKNOWN, Encoding.of(connection.profile())),
                    ClassLayout.UNKNOWN,
                    List.of());
        }
        return unknown;
    }

    void useTags(TagNames names) {
        tags.use(names);
    }

    TagForm tags() {
        return tags.form();
    }

    /** The class's trial as that variant, once it has had all the evidence. */
    Trial of(GameClass type, Variant variant, boolean holes) {
        Trial trial = null;
        for (Trial earlier : type.trials) {
            trial = earlier.variant.key().equals(variant.key()) ? earlier : trial;
        }
        if (trial == null) {
            boolean pawn = Ancestry.isA(type.declared ? type.ancestor : type.signed, Ancestry.PAWN);
            Trial.Basis basis = type.declared && type.imported
                    ? Trial.Basis.IMPORTED
                    : type.declared || variant.key().equals(UNKNOWN) ? Trial.Basis.DECLARED : Trial.Basis.STOCK;
            trial = new Trial(variant, basis, pawn);
            type.trials.add(trial);
        }
        // The same numbering may stand for fewer releases by now.
        trial.variant = variant;
        catchUp(type, trial, holes);
        return trial;
    }

    void catchUp(GameClass type, Trial trial, boolean holes) {
        int size = type.evidence.size();
        Plausibility values =
                type.onTrial ? new Plausibility(holes ? null : connection.objects(), type.declared) : null;
        for (int i = (int) Math.max(0, size - (type.blocks - trial.blocks));
                i < size && (trial.contradiction == null || trial.isLenient());
                i++) {
            SeenBlock seen = type.evidence.get(i);
            trial.read(seen, tags.form(), values);
            if (trial.reading != null && tags.learn(seen, trial.reading)) {
                connection
                        .classNotes()
                        .noteTagBits(tags.form() instanceof TagForm.Indexes indexes ? indexes.bits() : 0);
                if (tags.refutesList()) {
                    connection.classNotes().noteTagListRefuted();
                }
                trial.read(seen, tags.form(), values);
            }
            trial.weigh(seen);
            if (trial.reading != null) {
                witness.read(type, trial, seen, trial.reading);
            }
        }
        trial.blocks = type.blocks;
    }

    /** What the trials by which the class is read agree on. Throws if the schema declares it and none can read the block. */
    @SuppressWarnings("ReferenceEquality") // The very block that was observed last need not be read again.
    @Nullable
    BlockReading agreedReading(GameClass type, SeenBlock seen) {
        BlockReading agreed = null;
        WireException failure = null;
        boolean confirmed = true;
        for (int i = 0; i < type.reading.size(); i++) {
            Trial trial = type.reading.get(i);
            if (trial.latest != seen) {
                trial.read(seen, tags.form(), null);
            }
            failure = failure == null ? trial.failure : failure;
            confirmed &= trial.fieldsConfirmed;
            agreed = trial.reading == null ? agreed : agreed == null ? trial.reading : agreed.agreedWith(trial.reading);
        }
        if (agreed == null && failure != null && type.declared) {
            throw failure;
        }
        return agreed == null || type.declared ? agreed : withoutDoubtfulNames(agreed, confirmed);
    }

    /** A stock call is named only if it ends exactly, and a short one only once a longer one has shown the numbering. */
    private static BlockReading withoutDoubtfulNames(BlockReading reading, boolean confirmed) {
        List<BlockReading.FieldValue> fields = null;
        for (int i = 0; i < reading.fields().size(); i++) {
            BlockReading.FieldValue sent = reading.fields().get(i);
            if (sent.field() != null && (!confirmed || (sent.value() == null && sent.field() instanceof Field.Call))) {
                fields = fields == null ? new ArrayList<>(reading.fields()) : fields;
                fields.set(i, sent.anonymous());
            }
        }
        return fields == null ? reading : reading.withFields(fields);
    }
}

package dev.unbunch.stock;

import dev.unbunch.bits.WireException;
import dev.unbunch.codec.TagForm;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.Field;
import dev.unbunch.schema.TagNames;
import dev.unbunch.session.Connection;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs the trials of one connection's classes, and finds the form of its gameplay tags on the way. */
final class Trials {
    /** Is shown each block that a trial has read without contradiction. */
    interface Witness {
        void read(GameClass type, Trial trial, SeenBlock seen, BlockReading reading);
    }

    /** The key of the variant for a class that descends from nothing known. */
    static final String UNKNOWN = "";

    private final Connection connection;
    private final BooleanSupplier hasHoles;
    private final Witness witness;
    private final TagGuess tags = new TagGuess();

    /** The latest way in which a class on trial was looked at, which is nearly always the next one too. */
    private Scrutiny close = Scrutiny.NONE;

    /** {@code hasHoles} says whether the capture may lack some of what the server sent. */
    Trials(Connection connection, BooleanSupplier hasHoles, Witness witness) {
        this.connection = connection;
        this.hasHoles = hasHoles;
        this.witness = witness;
    }

    void useTags(TagNames names) {
        tags.use(names);
    }

    TagForm tags() {
        return tags.form();
    }

    /** Changes whenever a block of the class may read otherwise than before. */
    long revision(GameClass type) {
        long revision = ((long) type.decisions << Integer.SIZE) + tags.revision();
        for (Trial trial : type.reading) {
            revision += trial.revision();
        }
        return revision;
    }

    /** The class's trial as that variant, once it has had all the evidence. */
    Trial of(GameClass type, Variant variant) {
        Trial trial = null;
        for (Trial earlier : type.trials) {
            trial = earlier.variant.key().equals(variant.key()) ? earlier : trial;
        }
        if (trial == null) {
            boolean pawn = variant.guessesMovement()
                    && Ancestry.isA(type.declared ? type.ancestor : type.signed, Ancestry.PAWN);
            Trial.Basis basis = type.declared && type.imported
                    ? Trial.Basis.IMPORTED
                    : type.declared || variant.key().equals(UNKNOWN) ? Trial.Basis.DECLARED : Trial.Basis.STOCK;
            trial = new Trial(variant, basis, pawn, connection.objects());
            type.add(trial);
        }
        // The same numbering may stand for fewer releases by now.
        trial.variant = variant;
        catchUp(type, trial);
        return trial;
    }

    /** Offers the trial those of the class's blocks that it has not had, as far as they are at hand. */
    void catchUp(GameClass type, Trial trial) {
        long missed = type.blocks - trial.blocks;
        if (missed == 0) {
            return;
        }
        trial.blocks = type.blocks;
        Scrutiny scrutiny = type.onTrial ? closeScrutiny(type) : Scrutiny.NONE;
        SeenBlock observed = type.observed;
        missed -= observed == null ? 0 : 1;
        if (missed > 0 && type.docket != null && trial.takesMore()) {
            type.docket.offerLatest(missed, kept -> {
                offer(type, trial, kept, scrutiny);
                return trial.takesMore();
            });
        }
        if (observed != null && trial.takesMore()) {
            offer(type, trial, observed, scrutiny);
        }
    }

    private Scrutiny closeScrutiny(GameClass type) {
        boolean holes = hasHoles.getAsBoolean();
        Plausibility values = close.values;
        if (values == null || values.declared() != type.declared || (values.objects() == null) != holes) {
            close = new Scrutiny(new Plausibility(holes ? null : connection.objects(), type.declared));
        }
        return close;
    }

    private void offer(GameClass type, Trial trial, SeenBlock seen, Scrutiny scrutiny) {
        trial.read(seen, tags.form(), scrutiny);
        if (trial.reading != null && tags.learn(seen, trial.reading)) {
            connection.classNotes().noteTagBits(tags.form() instanceof TagForm.Indexes indexes ? indexes.bits() : 0);
            if (tags.refutesList()) {
                connection.classNotes().noteTagListRefuted();
            }
            trial.read(seen, tags.form(), scrutiny);
        }
        trial.tagRevision = tags.revision();
        trial.weigh(seen);
        if (trial.reading != null) {
            witness.read(type, trial, seen, trial.reading);
        }
    }

    /** Whether the trials by which the class is read have just read this block, and would read it so again. */
    @SuppressWarnings("ReferenceEquality") // It must be the very block.
    boolean haveRead(GameClass type, SeenBlock seen) {
        for (Trial trial : type.reading) {
            if (trial.latest != seen
                    || trial.reading == null
                    || trial.tagRevision != tags.revision()
                    || trial.decoder.wasAmbiguous()) {
                return false;
            }
        }
        return true;
    }

    /** What the trials by which the class is read agree on. Throws if the schema declares it and none can read the block. */
    @SuppressWarnings("ReferenceEquality") // The very block that was observed last need not be read again.
    @Nullable
    BlockReading agreedReading(GameClass type, SeenBlock seen) {
        BlockReading agreed = null;
        WireException failure = null;
        boolean confirmed = true;
        for (Trial trial : type.reading) {
            if (trial.latest != seen) {
                trial.readAgain(seen, tags.form());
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
        BlockReading.FieldValue[] fields = null;
        for (int i = 0; i < reading.fields().length; i++) {
            BlockReading.FieldValue sent = reading.fields()[i];
            if (sent.field() != null && (!confirmed || (sent.value() == null && sent.field() instanceof Field.Call))) {
                fields = fields == null ? reading.fields().clone() : fields;
                fields[i] = sent.anonymous();
            }
        }
        return fields == null ? reading : reading.withFields(fields);
    }
}

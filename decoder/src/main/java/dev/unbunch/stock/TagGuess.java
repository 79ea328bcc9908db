package dev.unbunch.stock;

import dev.unbunch.bits.WireException;
import dev.unbunch.codec.TagForm;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.schema.TagNames;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds how a game sends gameplay tags: the form in which the values that hold one end exactly. */
final class TagGuess {
    private static final List<TagForm> FORMS = Stream.concat(
                    Stream.of(TagForm.NAMES), IntStream.rangeClosed(1, 16).<TagForm>mapToObj(TagForm.Indexes::new))
            .toList();

    /** One value can end exactly by chance, so the best form must be ahead by this many. */
    private static final int LEAD = 2;

    /** Bounds the work on a game whose tags fit no form. */
    private static final int MAX_BALLOTS = 512;

    private final int[] votes = new int[FORMS.size()];
    private int ballots;
    private TagForm form = TagForm.UNKNOWN;

    private TagNames listed = TagNames.NONE;

    /** The list names the tags only if the bytes bear out its width. With it, one value that does so is enough. */
    void use(TagNames names) {
        if (listed.count() == 0 && names.count() > 0) {
            listed = names;
            votes[FORMS.indexOf(new TagForm.Indexes(names.bits()))] += LEAD - 1;
        }
    }

    TagForm form() {
        return form;
    }

    /** Tries each form on whatever in the reading needs one. Returns whether that has settled the form. */
    boolean learn(SeenBlock seen, BlockReading reading) {
        if (form instanceof TagForm.Indexes indexes && !indexes.names().isEmpty() && needsTags(reading)) {
            // An index lies beyond the list, so the list is of another build.
            form = new TagForm.Indexes(indexes.bits());
            return true;
        }
        if (seen.votedOnTags || !(form instanceof TagForm.Unknown)) {
            return false;
        }
        BlockReading.Stop stop = reading.stop();
        if (stop != null && stop.needsTags()) {
            vote(seen, tags -> reading.codec().with(tags).scan(seen.block).isFramed());
        }
        for (int i = 0; i < reading.fields().size(); i++) {
            BlockReading.FieldValue field = reading.fields().get(i);
            if (field.needsTags()) {
                vote(
                        seen,
                        tags -> reading.codec()
                                        .with(tags)
                                        .readField(field.index(), field.bits(), field.headerBits())
                                        .value()
                                != null);
            }
        }
        return !(form instanceof TagForm.Unknown);
    }

    private static boolean needsTags(BlockReading reading) {
        BlockReading.Stop stop = reading.stop();
        return (stop != null && stop.needsTags())
                || reading.fields().stream().anyMatch(BlockReading.FieldValue::needsTags);
    }

    /** Whether a list was given, and the bytes contradict it. */
    boolean refutesList() {
        return listed.count() > 0
                && !(form instanceof TagForm.Unknown)
                && !(form instanceof TagForm.Indexes indexes && !indexes.names().isEmpty());
    }

    private void vote(SeenBlock seen, Predicate<TagForm> fits) {
        seen.votedOnTags = true;
        if (++ballots > MAX_BALLOTS) {
            return;
        }
        for (int i = 0; i < votes.length; i++) {
            try {
                votes[i] += fits.test(FORMS.get(i)) ? 1 : 0;
            } catch (WireException e) {
                // It is not this form.
            }
        }
        for (int i = 0; i < votes.length; i++) {
            int mine = votes[i];
            if (Arrays.stream(votes).filter(other -> other > mine - LEAD).count() == 1) {
                boolean isListed = FORMS.get(i).equals(new TagForm.Indexes(listed.bits()));
                form = isListed ? new TagForm.Indexes(listed.bits(), listed.names(), listed.count()) : FORMS.get(i);
            }
        }
    }
}

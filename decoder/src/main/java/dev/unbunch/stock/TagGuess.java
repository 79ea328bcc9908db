package dev.unbunch.stock;

import dev.unbunch.bits.WireException;
import dev.unbunch.codec.TagForm;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.schema.TagNames;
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
    private int revision;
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

    /** Grows whenever the form changes. */
    int revision() {
        return revision;
    }

    /** Tries each form on whatever in the reading needs one. Returns whether that has settled the form. */
    boolean learn(SeenBlock seen, BlockReading reading) {
        if (form instanceof TagForm.Indexes indexes && !indexes.names().isEmpty() && needsTags(reading)) {
            // An index lies beyond the list, so the list is of another build.
            form = new TagForm.Indexes(indexes.bits());
            revision++;
            return true;
        }
        if (seen.votedOnTags || !(form instanceof TagForm.Unknown)) {
            return false;
        }
        BlockReading.Stop stop = reading.stop();
        if (stop != null && stop.needsTags()) {
            vote(seen, tags -> reading.codec().with(tags).scan(seen.block).isFramed());
        }
        for (BlockReading.FieldValue field : reading.fields()) {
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
                || Stream.of(reading.fields()).anyMatch(BlockReading.FieldValue::needsTags);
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
        int best = 0;
        for (int i = 1; i < votes.length; i++) {
            best = votes[i] > votes[best] ? i : best;
        }
        for (int i = 0; i < votes.length; i++) {
            if (i != best && votes[i] > votes[best] - LEAD) {
                return;
            }
        }
        boolean isListed = FORMS.get(best).equals(new TagForm.Indexes(listed.bits()));
        form = isListed ? new TagForm.Indexes(listed.bits(), listed.names(), listed.count()) : FORMS.get(best);
        revision++;
    }
}

package dev.unbunch.advise;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names and strings that are spelled out again and again. The saving is against an index, for all but the first of each. */
final class RepeatedText implements Rule {
    private static final int INDEX_BITS = 16;
    private static final int MIN_REPEATS = 10;
    private static final int MAX_TEXTS = 1 << 13;

    private record Sighting(Subject subject, long fingerprint) {}

    private final Tallies tallies;
    private final Set<Sighting> known = new HashSet<>();

    /** Where the next text of the current member is looked for; -1 once one was not found. */
    private int position;

    RepeatedText(Tallies tallies) {
        this.tallies = tallies;
    }

    @Override
    public void bunch(SentBunch bunch) {
        for (int i = 0; i < bunch.members.size(); i++) {
            SentMember member = bunch.members.get(i);
            // Of a member that an earlier rule has shortened, it is not known which texts are left.
            if (!member.isStock && member.bits() == member.headerBits + member.encoded.length()) {
                position = 0;
                member.parts().forEach(part -> search(bunch, member, part, part.value(), false));
            }
        }
    }

    /** A struct outside an array is passed over, since it may be one of the engine's with a serializer of its own. */
    private void search(SentBunch bunch, SentMember member, Struct.Part part, Value value, boolean isElement) {
        Collection<? extends Value> inner = List.of();
        if (value instanceof Value.Text text && !text.value().isEmpty()) {
            note(bunch, member, part, new BitWriter().string(text.value()).toBits());
        } else if (value instanceof Value.Named named && named.name() instanceof Name.Spelled) {
            BitWriter out = new BitWriter();
            named.name().write(out, true);
            note(bunch, member, part, out.toBits());
        } else if (value instanceof Value.Array array) {
            inner = array.elements();
        } else if (value instanceof ArrayUpdate array) {
            inner = array.changed().values();
        } else if (value instanceof FastArrayUpdate array) {
            inner = array.changed().values();
        } else if (isElement && value instanceof Struct struct) {
            struct.parts().forEach(field -> search(bunch, member, part, field.value(), false));
        }
        inner.forEach(element -> search(bunch, member, part, element, true));
    }

    private void note(SentBunch bunch, SentMember member, Struct.Part part, Bits text) {
        // A gameplay tag has a name also where it was sent as an index.
        position = position < 0 ? -1 : member.find(text, position);
        if (position < 0) {
            return;
        }
        position += text.length();
        Subject subject = member.subject(Waste.REPEATED_TEXT, part);
        Sighting sighting = new Sighting(subject, text.fingerprint());
        boolean again = known.size() < MAX_TEXTS ? !known.add(sighting) : known.contains(sighting);
        if (!tallies.isInitialState(bunch)) {
            Found found = tallies.of(bunch.time(), subject, Found::new);
            found.seen++;
            if (again) {
                found.save(member.shorten(text.length() - INDEX_BITS));
            }
        }
    }

    private static final class Found extends Tally {
        @Override
        @Nullable
        Advice advice(Subject subject, Span span) {
            // Where most texts are new, as in chat, no table could hold them.
            return wasteful < MIN_REPEATS || 2 * wasteful < seen
                    ? null
                    : new Advice(
                            saved,
                            "The same few names or strings are spelled out again and again.",
                            share("text") + " had been sent on that connection before.",
                            "Send an enum, a 16-bit index or a reference to a data asset; or an FGameplayTag, with Fast Replication on in the project's GameplayTags settings.");
        }
    }
}

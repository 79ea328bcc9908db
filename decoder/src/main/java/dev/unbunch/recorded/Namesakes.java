package dev.unbunch.recorded;

import dev.unbunch.replay.FieldExports;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries the types that a field may be named after. Each is taken back from the checksum once, for all the seeds. */
final class Namesakes {
    private final FieldExports.Field field;
    private final int[] seeds;
    private final int[] afterName;
    private TypeRecovery.@Nullable Recovered found;

    private Namesakes(FieldExports.Field field, Collection<Integer> candidates) {
        this.field = field;
        seeds = new int[candidates.size()];
        afterName = new int[seeds.length];
        int place = 0;
        for (int seed : candidates) {
            seeds[place] = seed;
            afterName[place++] = ExportChecksum.text(seed, field.name());
        }
    }

    /** Games start their classes with one of the {@code prefixes}: a field CurrentWeapon of Shooter is an AShooterWeapon. */
    static TypeRecovery.@Nullable Recovered find(
            FieldExports.Field field, Collection<Integer> seeds, Collection<String> prefixes, boolean enumWidths) {
        return seeds.isEmpty() ? null : new Namesakes(field, seeds).search(prefixes, enumWidths);
    }

    private TypeRecovery.@Nullable Recovered search(Collection<String> prefixes, boolean enumWidths) {
        String name = field.name();
        for (int index = 1; index < TypeIndex.MAX_ARRAY_INDEX; index++) {
            test(List.of(Spelling.POINTER), List.of("U"), name, ExportChecksum.undoWord(field.checksum(), index), 0);
        }
        int afterType = ExportChecksum.undoWord(field.checksum(), 0);
        test(Spelling.POINTERS, List.of("A", "U"), name, afterType, 0);
        test(Spelling.POINTERS, prefixes, lastWord(name), afterType, 0);
        test(Spelling.ENUMS, List.of("E"), name, afterType, 0);
        for (int width = 1; enumWidths && width <= Byte.SIZE; width++) {
            int withoutWidth = ExportChecksum.withoutWidth(field.checksum(), width);
            test(Spelling.ENUMS, List.of("E"), name, ExportChecksum.undoWord(withoutWidth, 0), width);
        }
        return found;
    }

    private static String lastWord(String name) {
        int start = name.length() - 1;
        while (start > 0 && (name.charAt(start) < 'A' || name.charAt(start) > 'Z')) {
            start--;
        }
        return name.substring(Math.max(0, start));
    }

    private void test(List<Spelling> spellings, Collection<String> prefixes, String word, int afterType, int width) {
        for (Spelling spelling : spellings) {
            int beforeWord = ExportChecksum.undoText(ExportChecksum.undoText(afterType, spelling.after()), word);
            for (String prefix : prefixes) {
                int beforeType =
                        ExportChecksum.undoText(ExportChecksum.undoText(beforeWord, prefix), spelling.before());
                for (int i = 0; i < seeds.length && found == null; i++) {
                    if (afterName[i] == beforeType) {
                        found = new TypeRecovery.Recovered(
                                spelling.of(prefix + word).strip(), seeds[i], width);
                    }
                }
            }
        }
    }
}

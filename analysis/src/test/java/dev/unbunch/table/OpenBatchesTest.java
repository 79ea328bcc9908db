package dev.unbunch.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.source.SessionIds;
import dev.unbunch.source.SessionInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class OpenBatchesTest {
    private static final SessionInfo SESSION =
            new SessionInfo(new SessionIds("s", "s-redacted", null), List.of(), 1_000_000_000L, null);

    private static final Table<Long> NUMBERS = new Table<>(
            "numbers",
            "",
            table -> table.wide("value", "", row -> row.unlessZero(row.item()))
                    .bool("even", "", row -> row.unboxed(row.item() == 0 ? null : row.item() % 2 == 0))
                    .real("half", "", row -> row.item() == 0 ? row.none() : row.item() / 2.0)
                    .text("digits", "", row -> row.item() == 0 ? null : row.item()));

    private static final Table<String> TEXTS = new Table<>(
            "texts",
            "",
            table -> table.text("text", "", Row::item)
                    .integer("length", "", row -> row.item().length()));

    private final List<List<Object>> rows = new ArrayList<>();
    private final List<Integer> sizes = new ArrayList<>();

    private OpenBatches writing(Table<?> table) {
        return new OpenBatches(Map.of(table.whole(), table), new RowBatch.Pool(), true, batch -> {
            sizes.add(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                rows.add(Arrays.asList(batch.row(row)));
            }
            batch.recycle();
        });
    }

    private static <T> Row<T> row(T item) {
        return new Row<>(SESSION, 3, 9, 1_500_000_123L, item);
    }

    private List<List<Object>> ownCells() {
        return rows.stream().map(row -> row.subList(6, row.size())).toList();
    }

    @Test
    void eachCellHasItsColumnsTypeAndNoNumberStandsForNull() {
        OpenBatches batches = writing(NUMBERS);
        batches.add(NUMBERS, row(Long.MIN_VALUE));
        batches.add(NUMBERS, new Row<>(SESSION, Row.NO_CONNECTION, 0, SESSION.startTime(), 0L));
        batches.flush();

        assertEquals(
                List.of(
                        List.of(
                                "s",
                                3,
                                9L,
                                0.500000123,
                                Instant.ofEpochMilli(1500),
                                1_500_000_123L,
                                Long.MIN_VALUE,
                                true,
                                -0x1p62,
                                "-9223372036854775808"),
                        Arrays.asList(
                                "s",
                                null,
                                null,
                                0.0,
                                Instant.ofEpochSecond(1),
                                1_000_000_000L,
                                null,
                                null,
                                null,
                                null)),
                rows);
    }

    @Test
    void aRecycledBatchKeepsNothingOfItsEarlierRows() {
        OpenBatches batches = writing(NUMBERS);
        LongStream.range(0, 3000).forEach(i -> batches.add(NUMBERS, row(i % 7)));
        batches.flush();

        assertTrue(sizes.size() > 2);
        assertEquals(
                LongStream.range(0, 3000)
                        .map(i -> i % 7)
                        .mapToObj(i -> i == 0
                                ? Arrays.asList(new Object[4])
                                : List.of(i, i % 2 == 0, i / 2.0, Long.toString(i)))
                        .toList(),
                ownCells());
    }

    @Test
    void longTextEndsABatchEarly() {
        OpenBatches batches = writing(TEXTS);
        String text = "x".repeat(200_000);
        for (int i = 0; i < 5; i++) {
            batches.add(TEXTS, row(text));
        }

        assertEquals(List.of(2, 2), sizes);
    }

    @Test
    void whatIsNotAskedForIsLeftOut() {
        OpenBatches batches = writing(TEXTS.leavingBlank(Set.of("text")));
        batches.add(NUMBERS, row(1L));
        batches.add(TEXTS, row("abc"));
        batches.flush();

        assertEquals(List.of(Arrays.asList(null, 3)), ownCells());
        assertFalse(batches.isShardsOwn());
    }
}

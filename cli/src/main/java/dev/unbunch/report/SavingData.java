package dev.unbunch.report;

import dev.unbunch.advise.Saving;
import dev.unbunch.source.Dataset;
import dev.unbunch.sql.StoredSavings;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.table.SavingTable;
import dev.unbunch.text.Escapes;
import dev.unbunch.view.AdviceText;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The advice on one session.
 *
 * @param advised false if advice could not be given, which is not the same as nothing to save
 */
record SavingData(String session, boolean advised, List<Saving> savings, List<String> notes) {
    private static final int MAX_SESSIONS = 20;
    private static final int MAX_ITEMS = 100;
    private static final int MAX_TEXT = 600;

    static List<SavingData> of(SessionSql sql, List<Dataset> datasets) {
        Map<String, List<Saving>> stored = StoredSavings.read(sql.database(), sql.schema()).stream()
                .collect(Collectors.groupingBy(Saving::session));
        return datasets.stream()
                .flatMap(dataset -> SummaryJson.read(dataset).stream().map(summary -> of(dataset, summary, stored)))
                .limit(MAX_SESSIONS)
                .toList();
    }

    private static SavingData of(Dataset dataset, Summary summary, Map<String, List<Saving>> stored) {
        Summary.Session session = summary.sessions().get(0);
        if (!dataset.holds(SavingTable.SAVINGS.name(), session.session(), Instant.parse(session.start()))) {
            String why = summary.window() == null
                    ? "This export is older than the table of savings"
                    : "An export holds no advice for a window";
            return new SavingData(
                    session.session(),
                    false,
                    List.of(),
                    List.of(why + ", so what could be saved is not known. Make the report from the capture."));
        }
        return new SavingData(
                session.session(),
                AdviceText.wasRead(summary),
                stored.getOrDefault(session.session(), List.of()),
                AdviceText.basis(summary).notes());
    }

    Map<String, Object> toJson() {
        return new TreeMap<>(Map.of(
                "session",
                session,
                "advised",
                advised,
                "items",
                savings.stream().limit(MAX_ITEMS).map(SavingData::cells).toList(),
                "count",
                savings.size(),
                "total",
                savings.stream().mapToDouble(Saving::bytesPerSecond).sum(),
                "notes",
                notes));
    }

    private static List<@Nullable Object> cells(Saving saving) {
        return Arrays.asList(
                Escapes.clip(saving.subject(), MAX_TEXT),
                saving.code(),
                saving.bytesPerSecond(),
                saving.channels(),
                saving.minor(),
                Escapes.clip(saving.message(), MAX_TEXT),
                Escapes.clip(saving.evidence(), MAX_TEXT),
                Escapes.clip(saving.setting(), MAX_TEXT));
    }
}

package dev.unbunch.report;

import dev.unbunch.diagnose.Finding;
import dev.unbunch.export.SessionTables;
import dev.unbunch.session.Counter;
import dev.unbunch.source.Dataset;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.Measures;
import dev.unbunch.sql.Row;
import dev.unbunch.sql.StoredFindings;
import dev.unbunch.summary.ConnectionSummary;
import dev.unbunch.summary.Summary;
import dev.unbunch.text.Units;
import dev.unbunch.view.ReadShare;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What the page shows of one session, cut down so that an hour with 500 connections stays small. */
final class SessionData {
    private static final int MAX_FINDINGS_OF_A_KIND = 50;
    private static final int MAX_WARNINGS = 12;

    private final SessionSql sql;
    private final Summary summary;
    private final List<Dataset> datasets;

    SessionData(Database database, String schema, SessionTables tables) {
        this.sql = new SessionSql(database, schema);
        summary = tables.summary();
        datasets = tables.datasets();
    }

    Map<String, Object> toJson(TimeAxis axis) {
        Summary.Session first = summary.sessions().get(0);
        Map<String, Object> data = new LinkedHashMap<>();
        // Only the file's own name: the page is passed around, and its folder is nobody's business.
        data.put(
                "name",
                bareName(first.files().get(0))
                        + (summary.sessions().size() + first.files().size() > 2 ? " and more" : ""));
        data.put("from", axis.from());
        data.put("to", axis.to());
        data.put("window", Objects.toString(summary.window(), null));
        data.put("facts", facts(first, axis.to() - axis.from()));
        data.put(
                "warnings",
                summary.warnings().stream()
                        .map(this::withoutFolders)
                        .limit(MAX_WARNINGS)
                        .toList());
        data.put("findings", findings());
        data.put("connections", ConnectionData.rows(sql));
        data.putAll(TrafficData.toJson(sql, axis, !isRecording()));
        data.put("rankings", new Rankings(sql, axis).toJson());
        data.put(
                "savings",
                SavingData.of(sql, datasets).stream().map(SavingData::toJson).toList());
        data.put("match", MatchData.toJson(sql));
        return data;
    }

    /** A recording has no link: nothing in it is lost, and its frames are not the server's ticks. */
    private boolean isRecording() {
        return summary.sessions().stream().anyMatch(session -> session.recording() != null);
    }

    private String medianTick() {
        Row tick = sql.row("SELECT " + Measures.MEDIAN_TICK + " FROM $.connections");
        return isRecording() || tick.isNull(0) ? "-" : Units.fixed(tick.number(0), 1) + " ms";
    }

    private static String bareName(String file) {
        return file.replaceFirst(".*[/\\\\](?=.)", "");
    }

    private String withoutFolders(String warning) {
        String text = warning;
        for (Summary.Session session : summary.sessions()) {
            for (String file : session.files()) {
                text = text.replace(file, bareName(file));
            }
        }
        return text;
    }

    private List<List<String>> facts(Summary.Session first, double seconds) {
        List<ConnectionSummary> connections = summary.connections();
        long data = summary.total(Counter.DATA_PACKETS.key());
        return List.of(
                List.of("Map", ConnectionData.mapName(sql)),
                List.of("Started", first.start().substring(0, 19).replace('T', ' ') + " UTC"),
                List.of("Length", Units.duration(seconds)),
                List.of("Connections", Units.count(connections.size())),
                List.of(
                        "Engine",
                        connections.isEmpty() ? "-" : connections.get(0).engine()),
                List.of("Median tick", medianTick()),
                List.of("Traffic", Units.bytes((double) summary.total(Counter.BYTES.key()))),
                List.of(
                        "Decoded",
                        data == 0
                                ? "-"
                                : Units.percent(summary.total(Counter.DECODED_PACKETS.key()), data) + " of packets"),
                List.of("Named", ReadShare.percent(summary) + (summary.readShare() == null ? "" : " of payload")));
    }

    private List<Object> findings() {
        List<Object> groups = new ArrayList<>();
        for (List<Finding> group : FindingsText.grouped(StoredFindings.read(sql.database(), sql.schema()))) {
            Finding first = group.get(0);
            groups.add(new TreeMap<>(Map.of(
                    "code",
                    first.code(),
                    "severity",
                    first.severity(),
                    "advice",
                    first.advice(),
                    "count",
                    group.size(),
                    "cases",
                    group.stream()
                            .limit(MAX_FINDINGS_OF_A_KIND)
                            .map(finding -> List.of(
                                    finding.time(),
                                    finding.connectionId(),
                                    Objects.toString(finding.player(), ""),
                                    finding.message(),
                                    finding.packetNumbers(),
                                    finding.session()))
                            .toList())));
        }
        return groups;
    }
}

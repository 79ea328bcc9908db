package dev.unbunch.table;

/** A column's name, type and meaning. Any cell may be null. */
public record Column(String name, Type type, String description) {
    /** A column's type, with its name in SQL. */
    public enum Type {
        BOOLEAN("BOOLEAN"),
        INTEGER("INTEGER"),
        LONG("BIGINT"),
        DOUBLE("DOUBLE"),
        TEXT("VARCHAR"),
        /** An {@code Instant}, stored as microseconds in UTC. */
        TIMESTAMP("TIMESTAMPTZ");

        private final String sql;

        Type(String sql) {
            this.sql = sql;
        }

        public String sql() {
            return sql;
        }
    }
}

/** SQL over exported tables, by DuckDB. */
@NullMarked
package dev.unbunch.sql;

import org.jspecify.annotations.NullMarked;

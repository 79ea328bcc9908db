/** Writes the tables of sessions into a folder, as Parquet, JSON Lines or CSV. */
@NullMarked
package dev.unbunch.export;

import org.jspecify.annotations.NullMarked;

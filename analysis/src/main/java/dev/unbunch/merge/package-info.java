/** Analyses that run once for each connection, and results that come out the same in whatever order the connections end. */
@NullMarked
package dev.unbunch.merge;

import org.jspecify.annotations.NullMarked;

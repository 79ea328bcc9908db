/** The tables, each defined once, and the listener that turns session events into their rows. */
@NullMarked
package dev.unbunch.table;

import org.jspecify.annotations.NullMarked;

/** Reads the JSON files that people type, keeping each value's line for error messages. */
@NullMarked
package dev.unbunch.json;

import org.jspecify.annotations.NullMarked;

/** Text for terminals, spreadsheets and scripts, in which what came from the wire stays text. */
@NullMarked
package dev.unbunch.text;

import org.jspecify.annotations.NullMarked;

/** The entry to the library: open a session, and get its summary, findings or rows. */
@NullMarked
package dev.unbunch.analysis;

import org.jspecify.annotations.NullMarked;

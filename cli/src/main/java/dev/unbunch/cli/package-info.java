/** The commands: their flags, and which parts of the program each one joins up. */
@NullMarked
package dev.unbunch.cli;

import org.jspecify.annotations.NullMarked;

/** The process's streams, its tables and progress bar, and the errors that end a command. */
@NullMarked
package dev.unbunch.terminal;

import org.jspecify.annotations.NullMarked;

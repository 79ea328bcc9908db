/** The interactive shell: open sessions, SQL, short commands and line editing around the ordinary commands. */
@NullMarked
package dev.unbunch.shell;

import org.jspecify.annotations.NullMarked;

/** Values as the engine's recordings hold them: each with a size, and most with a name. */
@NullMarked
package dev.unbunch.recorded;

import org.jspecify.annotations.NullMarked;

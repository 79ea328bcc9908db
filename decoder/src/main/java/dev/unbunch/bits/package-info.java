/** The engine's bit streams and the primitives written to them: integers, strings and names. */
@NullMarked
package dev.unbunch.bits;

import org.jspecify.annotations.NullMarked;

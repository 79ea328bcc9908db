/** Playing a recording to a person: its events as they happen, the keys, and the world at a moment. */
@NullMarked
package dev.unbunch.play;

import org.jspecify.annotations.NullMarked;

/** The engine's {@code .replay} container: chunks, their encryption and compression, frames and checkpoints. */
@NullMarked
package dev.unbunch.replay;

import org.jspecify.annotations.NullMarked;

/** The engine's encryption layers, and the keys for them. */
@NullMarked
package dev.unbunch.cipher;

import org.jspecify.annotations.NullMarked;

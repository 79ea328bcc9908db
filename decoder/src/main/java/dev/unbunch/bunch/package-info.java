/** Bunches: their header, reliable ordering, and splitting into and assembling from fragments. */
@NullMarked
package dev.unbunch.bunch;

import org.jspecify.annotations.NullMarked;

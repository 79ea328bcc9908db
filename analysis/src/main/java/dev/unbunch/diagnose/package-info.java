/** Finds what went wrong in a session from its events alone, each finding with the packets that prove it. */
@NullMarked
package dev.unbunch.diagnose;

import org.jspecify.annotations.NullMarked;

/** A copy of a capture whose comments hold what was decoded, for Wireshark. */
@NullMarked
package dev.unbunch.annotate;

import org.jspecify.annotations.NullMarked;

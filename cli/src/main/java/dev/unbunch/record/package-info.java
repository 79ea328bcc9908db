/** Making recordings: from a capture, by joining a server, and as a capture's stand-in for playback. */
@NullMarked
package dev.unbunch.record;

import org.jspecify.annotations.NullMarked;

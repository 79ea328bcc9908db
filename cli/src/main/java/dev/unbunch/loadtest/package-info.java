/** A rerun on real sockets: who its clients are, the threads that tick them, and its report. */
@NullMarked
package dev.unbunch.loadtest;

import org.jspecify.annotations.NullMarked;

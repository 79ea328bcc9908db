/** Findings as text, and whole sessions as one self-contained page of charts. */
@NullMarked
package dev.unbunch.report;

import org.jspecify.annotations.NullMarked;

/** What changed between two sessions, by meaning: rates, classes and messages, never ports, GUIDs or channels. */
@NullMarked
package dev.unbunch.diff;

import org.jspecify.annotations.NullMarked;

/** What would save bandwidth, and how much: small rules that take bits off what a session really sent. */
@NullMarked
package dev.unbunch.advise;

import org.jspecify.annotations.NullMarked;

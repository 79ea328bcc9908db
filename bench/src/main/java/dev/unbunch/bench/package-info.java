/** Benchmarks: whole commands beside their peers, and the decoder's inner loops under JMH. */
@NullMarked
package dev.unbunch.bench;

import org.jspecify.annotations.NullMarked;

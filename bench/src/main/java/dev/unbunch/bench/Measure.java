package dev.unbunch.bench;

/** The same quantity for unbunch and for what it is compared with. Less is better. */
record Measure(double ours, double peer) {}

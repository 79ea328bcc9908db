/** Copies of a session in which addresses, names, ids and tickets are replaced. */
@NullMarked
package dev.unbunch.redact;

import org.jspecify.annotations.NullMarked;

/** The formats in which objects are replicated, behind one seam. */
@NullMarked
package dev.unbunch.replication;

import org.jspecify.annotations.NullMarked;

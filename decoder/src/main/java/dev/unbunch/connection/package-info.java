/** One observed connection: its keys, packets, bunches and channels. */
@NullMarked
package dev.unbunch.connection;

import org.jspecify.annotations.NullMarked;

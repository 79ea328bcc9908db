/** Addresses, directions and UDP datagrams: what every source of traffic has in common. */
@NullMarked
package dev.unbunch.net;

import org.jspecify.annotations.NullMarked;

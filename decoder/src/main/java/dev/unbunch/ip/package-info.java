/** From link-layer frames to UDP datagrams and back: links, tunnels, IP fragments and tap duplicates. */
@NullMarked
package dev.unbunch.ip;

import org.jspecify.annotations.NullMarked;

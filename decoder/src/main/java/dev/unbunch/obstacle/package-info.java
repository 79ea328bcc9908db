/** Names what keeps traffic from being read: a layer inside a connection, or a transport around it. */
@NullMarked
package dev.unbunch.obstacle;

import org.jspecify.annotations.NullMarked;

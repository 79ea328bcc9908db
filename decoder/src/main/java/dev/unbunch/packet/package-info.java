/** One datagram: its wrapper, prefix, handler layers, terminators, header and acknowledgements. */
@NullMarked
package dev.unbunch.packet;

import org.jspecify.annotations.NullMarked;

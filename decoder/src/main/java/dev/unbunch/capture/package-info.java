/** Streaming readers and writers for pcap and pcapng files, with no need for libpcap. */
@NullMarked
package dev.unbunch.capture;

import org.jspecify.annotations.NullMarked;

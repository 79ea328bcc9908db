/** What runs on a real network and a real clock: live capture, the relay, and the practice match. */
@NullMarked
package dev.unbunch.live;

import org.jspecify.annotations.NullMarked;

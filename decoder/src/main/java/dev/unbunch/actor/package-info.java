/** Actor channels: NetGUIDs and their exports, the spawn record, and content blocks. */
@NullMarked
package dev.unbunch.actor;

import org.jspecify.annotations.NullMarked;

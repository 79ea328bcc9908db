/** Acting out a recorded client against a live server, whose channels and NetGUIDs differ from the recorded ones. */
@NullMarked
package dev.unbunch.rerun;

import org.jspecify.annotations.NullMarked;

/** What the files named on a command line stand for: captures that form a session, a replay, or an exported folder. */
@NullMarked
package dev.unbunch.source;

import org.jspecify.annotations.NullMarked;

/** What the files named on a command line stand for: captures that form a session, or an exported folder. */
@NullMarked
package dev.unbunch.source;

import org.jspecify.annotations.NullMarked;

/** What every piece of analysis shares with its caller: failures, warnings, progress and cancellation. */
@NullMarked
package dev.unbunch.task;

import org.jspecify.annotations.NullMarked;

/** The summary of a session: what is collected for it, its warnings, and its form as JSON. */
@NullMarked
package dev.unbunch.summary;

import org.jspecify.annotations.NullMarked;

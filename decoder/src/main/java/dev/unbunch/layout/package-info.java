/** The linker, which numbers declared classes for one release, and the content blocks that its layouts read. */
@NullMarked
package dev.unbunch.layout;

import org.jspecify.annotations.NullMarked;

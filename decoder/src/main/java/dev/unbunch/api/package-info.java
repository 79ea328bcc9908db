/** Marks where the supported API ends. */
@NullMarked
package dev.unbunch.api;

import org.jspecify.annotations.NullMarked;

/** Versions as data: the gates, limits and game-specific departures that make up a profile. */
@NullMarked
package dev.unbunch.profile;

import org.jspecify.annotations.NullMarked;

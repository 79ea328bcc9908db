/** What differs between Windows and the other systems: names, command lines and permissions. */
@NullMarked
package dev.unbunch.platform;

import org.jspecify.annotations.NullMarked;

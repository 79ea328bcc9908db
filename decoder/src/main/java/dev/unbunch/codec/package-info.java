/** How each type's values are read and written, and the registry of the engine's native serializers. */
@NullMarked
package dev.unbunch.codec;

import org.jspecify.annotations.NullMarked;

/** Class layouts as data, and the codecs that they drive: properties, RPC parameters and fast arrays. */
@NullMarked
package dev.unbunch.schema;

import org.jspecify.annotations.NullMarked;

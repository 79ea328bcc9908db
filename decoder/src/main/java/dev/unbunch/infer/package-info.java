/** Works out from the bytes alone whether a flow is Unreal, which end is the server, and its profile. */
@NullMarked
package dev.unbunch.infer;

import org.jspecify.annotations.NullMarked;

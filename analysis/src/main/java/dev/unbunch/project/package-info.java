/** Makes a schema from an Unreal project's folder, with no engine, editor or build. */
@NullMarked
package dev.unbunch.project;

import org.jspecify.annotations.NullMarked;

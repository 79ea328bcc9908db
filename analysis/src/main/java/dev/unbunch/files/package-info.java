/** Files on disk: those that people type, those that commands write, and temporary ones. */
@NullMarked
package dev.unbunch.files;

import org.jspecify.annotations.NullMarked;

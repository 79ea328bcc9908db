/**
 * Reads what a project's C++ files say about replication, one file at a time and without a compiler. {@link
 * dev.unbunch.project.cpp.CppFile#read} is the way in, and {@link dev.unbunch.project.cpp.CppNames} evaluates what
 * needs the other files.
 */
@NullMarked
package dev.unbunch.project.cpp;

import org.jspecify.annotations.NullMarked;

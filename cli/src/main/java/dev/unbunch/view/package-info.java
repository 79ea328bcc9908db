/** Single packets for people: one line each, or one as a tree of fields. */
@NullMarked
package dev.unbunch.view;

import org.jspecify.annotations.NullMarked;

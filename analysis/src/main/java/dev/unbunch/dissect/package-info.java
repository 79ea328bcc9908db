/** Each packet as a tree of fields, made by reading it a second time with a trace. */
@NullMarked
package dev.unbunch.dissect;

import org.jspecify.annotations.NullMarked;

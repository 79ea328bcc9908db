/** The values of properties and parameters, whatever format brought them. */
@NullMarked
package dev.unbunch.value;

import org.jspecify.annotations.NullMarked;

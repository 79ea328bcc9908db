/** The NetDriver: connections that speak the protocol, ticked with a time. */
@NullMarked
package dev.unbunch.driver;

import org.jspecify.annotations.NullMarked;

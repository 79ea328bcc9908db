/** The wire format of Iris replication, each writer beside its reader. An object's state has no length or handles, and stays unread. */
@NullMarked
package dev.unbunch.iris;

import org.jspecify.annotations.NullMarked;

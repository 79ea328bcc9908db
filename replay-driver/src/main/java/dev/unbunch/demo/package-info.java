/** Recording a connection into the engine's container, and playing a recording back: to a listener or to a live client. */
@NullMarked
package dev.unbunch.demo;

import org.jspecify.annotations.NullMarked;

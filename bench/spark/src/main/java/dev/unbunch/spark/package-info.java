/** A job that decodes captures on the executors of Apache Spark. */
@NullMarked
package dev.unbunch.spark;

import org.jspecify.annotations.NullMarked;

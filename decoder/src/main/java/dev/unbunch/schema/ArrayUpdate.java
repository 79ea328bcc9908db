package dev.unbunch.schema;

import java.util.NavigableMap;

/**
 * The change of a dynamic array property.
 *
 * @param changes values by nested handle: with k handles an element, handle h is member {@code (h - 1) % k} of
 *     element {@code (h - 1) / k}
 */
public record ArrayUpdate(int length, NavigableMap<Integer, Object> changes) {}

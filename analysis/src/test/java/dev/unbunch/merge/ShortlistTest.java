package dev.unbunch.merge;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShortlistTest {
    @Test
    void itKeepsTheFirstInOrderHoweverTheyArrive() {
        List<Integer> numbers = new ArrayList<>(IntStream.range(0, 1000).boxed().toList());
        for (int seed = 0; seed < 20; seed++) {
            Collections.shuffle(numbers, new Random(seed));
            Shortlist<Integer> least = new Shortlist<>(3, Comparator.naturalOrder());
            numbers.forEach(least::add);
            assertEquals(List.of(0, 1, 2), least.toList());
        }
    }

    @Test
    void equalItemsStayInTheOrderOfTheirAdding() {
        Shortlist<Integer> evenFirst = new Shortlist<>(3, Comparator.comparingInt(number -> number % 2));
        IntStream.range(0, 1000).forEach(number -> evenFirst.add(999 - number));
        assertEquals(List.of(998, 996, 994), evenFirst.toList());
    }
}

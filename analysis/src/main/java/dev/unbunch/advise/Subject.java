package dev.unbunch.advise;

import java.util.Comparator;

/** What one piece of advice is about. A name that does not apply is empty. */
record Subject(Waste waste, String className, String member) implements Comparable<Subject> {
    private static final Comparator<Subject> ORDER = Comparator.comparing(Subject::waste)
            .thenComparing(Subject::className)
            .thenComparing(Subject::member);

    @Override
    public int compareTo(Subject other) {
        return ORDER.compare(this, other);
    }
}

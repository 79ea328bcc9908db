package dev.unbunch.project.asset;

/** Why a package was not read. */
public sealed interface SkippedPackage extends PackageResult {
    /** The cause in words, to follow the file's name and a colon. */
    String describe();

    /** The file stands for content that Git LFS has not downloaded. */
    record LfsPointer() implements SkippedPackage {
        @Override
        public String describe() {
            return "a Git LFS pointer; run `git lfs pull`";
        }
    }

    /** The package was cooked, or saved without its editor data or version numbers. */
    record Cooked() implements SkippedPackage {
        @Override
        public String describe() {
            return "a cooked package; import the uncooked project";
        }
    }

    /** The bytes at {@code offset} in the file contradict the package format. */
    record Damaged(long offset, String problem) implements SkippedPackage {
        @Override
        public String describe() {
            return "damaged at byte " + offset + ": " + problem;
        }
    }

    /** One of the package's version numbers, named by {@code counter}, is past the last known. */
    record TooNew(String counter, int version, int newest) implements SkippedPackage {
        @Override
        public String describe() {
            return "saved by a newer engine (%s version %s; the newest read is %s)".formatted(counter, version, newest);
        }
    }

    /** One of the package's version numbers, named by {@code counter}, is before the first known. */
    record TooOld(String counter, int version, int oldest) implements SkippedPackage {
        @Override
        public String describe() {
            return "saved by an early engine (%s version %s; the oldest read is %s); save it again"
                    .formatted(counter, version, oldest);
        }
    }

    /** A property is of a type whose stored size is unknown, so nothing after it can be found. */
    record UnknownPropertyType(long offset, String type) implements SkippedPackage {
        @Override
        public String describe() {
            return "a property of the unknown type " + type + " at byte " + offset;
        }
    }

    /** The package has more of {@code what} than the reader accepts. */
    record OverLimit(String what, long limit) implements SkippedPackage {
        @Override
        public String describe() {
            return "more than " + limit + " " + what;
        }
    }
}

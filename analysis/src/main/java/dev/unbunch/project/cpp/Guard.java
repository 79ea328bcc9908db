package dev.unbunch.project.cpp;

/**
 * What the {@code #if} lines around a token make of it.
 *
 * @param undecidedAt the line of the innermost one that only the build can decide, or 0
 * @param compilerOnly whether {@code #if CPP} hides it from the engine's header tool, so that it is not reflected
 */
record Guard(int undecidedAt, boolean editorOnly, boolean compilerOnly) {
    static final Guard NONE = new Guard(0, false, false);
}

package dev.unbunch.project.cpp;

/** Where something is written. Lines count from 1, and 0 stands for the whole file. */
public record Place(String file, int line) {
    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line;
    }
}

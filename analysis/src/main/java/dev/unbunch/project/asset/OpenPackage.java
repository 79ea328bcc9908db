package dev.unbunch.project.asset;

import java.io.IOException;

/** A package whose tables have been read, and whose exports can now be. */
record OpenPackage(Versions versions, Names names, ObjectTable objects, Tags tags) {
    static OpenPackage open(Cursor file, String packageName) throws IOException {
        Summary summary = Summary.read(file);
        Names names = new Names(file, summary);
        return new OpenPackage(
                summary.versions(),
                names,
                new ObjectTable(file, packageName, summary, names),
                new Tags(summary.versions(), names));
    }
}

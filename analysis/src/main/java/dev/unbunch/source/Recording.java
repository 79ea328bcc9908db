package dev.unbunch.source;

import dev.unbunch.api.Internal;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.FileHeader;

/** What a replay's headers say. Its components are keys of {@code summary --json}. */
public record Recording(
        String name,
        String engine,
        String branch,
        int engineNetworkVersion,
        int demoVersion,
        int fileVersion,
        String map,
        boolean finished,
        boolean compressed,
        boolean encrypted,
        boolean wireForm) {
    @Internal
    public Recording {}

    static Recording of(FileHeader file, DemoHeader demo) {
        return new Recording(
                file.name(),
                demo.engine(),
                demo.branch(),
                demo.networkVersion(),
                demo.version(),
                file.version(),
                demo.map(),
                !file.live(),
                file.compressed(),
                file.encrypted(),
                demo.isWireForm());
    }
}

package dev.unbunch.ip;

import dev.unbunch.bits.Bits;
import dev.unbunch.obstacle.WebSocketFlows;

/** TCP is counted and not read. A segment that may be of the engine's WebSocket driver is shown to its recogniser. */
final class Tcp {
    private static final int HEADER = 20;

    private Tcp() {}

    static Layer read(Cursor frame) {
        frame.counts.tcp++;
        int header = frame.at;
        int length = frame.has(HEADER) ? (frame.u8(header + 12) >> 4) * 4 : 0;
        if (length >= HEADER && frame.has(length + 1) && WebSocketFlows.mayStartWith(frame.u8(header + length))) {
            frame.counts.webSockets.add(
                    frame.counts.frames,
                    frame.source(frame.u16(header)),
                    frame.destination(frame.u16(header + 2)),
                    Bits.ofBytes(frame.data, header + length, frame.capturedEnd - header - length));
        }
        return Layer.END;
    }
}

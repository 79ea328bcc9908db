package dev.unbunch.redact;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.capture.Frame;
import dev.unbunch.ip.FrameDecoder;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.iris.PartAssembly;
import dev.unbunch.net.Datagram;
import dev.unbunch.replay.Chunk;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.OpenCapture;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.text.Units;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Listens to a decoding of the finished copy, and searches its assembled bunches for every secret, as well as its bytes. */
record LeakSearch(Replacements replacements, String label) implements SessionListener {

    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        search(bunch.payload(), "the bunch that ends in packet " + arrival.number());
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        controlBunch(connection, arrival, bunch);
    }

    @Override
    public void irisJoined(Connection connection, Arrival arrival, PartAssembly.Whole whole, IrisLayout layout) {
        search(whole.bits(), "the Iris object that ends in packet " + arrival.number());
    }

    /** Searches every datagram, since the copy may hold some that its decoding gives to no connection. */
    void searchFrames(OpenCapture copy) throws IOException {
        FrameDecoder decoder = new FrameDecoder();
        for (Frame frame = copy.next(); frame != null; frame = copy.next()) {
            Datagram datagram = frame.linkType() == Frame.CARRIED_STATE ? null : decoder.decode(frame);
            if (datagram == null) {
                search(
                        Bits.ofBytes(frame.data(), frame.offset(), frame.length()),
                        "the state that a rotated capture file starts with");
            } else {
                search(datagram.payload(), "packet " + datagram.number());
            }
        }
    }

    void searchChunks(ReplayReader copy) throws IOException {
        for (Chunk chunk = copy.next(); chunk != null; chunk = copy.next()) {
            search(chunk.stored(), "the chunk at byte " + chunk.offset());
        }
    }

    /** The message does not repeat the secret, since it may be pasted into a bug. */
    void search(Bits bits, String place) {
        String secret = replacements.leftIn(bits);
        if (secret != null) {
            throw new DataAccessException(
                    label + ": no copy was written, since a secret of " + Units.count(secret.length(), "character")
                            + " would be left in " + place + "; try --strict, or cut that part out of the capture");
        }
    }
}

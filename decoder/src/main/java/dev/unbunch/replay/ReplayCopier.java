package dev.unbunch.replay;

import dev.unbunch.bits.BitCanvas;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.FieldList;
import dev.unbunch.bits.WireException;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies a replay with its packets edited. The copy is neither compressed nor encrypted. Whatever the game alone can read
 * is left out or blanked: its events, and the data that it adds to frames.
 */
public final class ReplayCopier {
    /** Each edit keeps the length. */
    public interface Editor {
        /** Starts the edits of a chunk's content. */
        BitCanvas open(Bits content);

        void header(Bits content, BitCanvas canvas);

        void packet(Bits packet, BitCanvas canvas);

        void sideBunch(SideBunch side, BitCanvas canvas);
    }

    private final ReplayReader reader;
    private final Editor editor;
    private final FieldExports fields = new FieldExports();
    private long events;
    private long unreadable;

    public ReplayCopier(ReplayReader reader, Editor editor) {
        this.reader = reader;
        this.editor = editor;
    }

    /** The game's own events, which were left out. */
    public long events() {
        return events;
    }

    /** The chunks that were left out, or cut short, because they cannot be read. */
    public long unreadable() {
        return unreadable;
    }

    /** The reader must have given no chunk yet. */
    public void copy(OutputStream out) throws IOException {
        out.write(FileHeader.plain(reader.storedFileHeader()).toBytes());
        BitCanvas header = editor.open(reader.storedDemoHeader());
        editor.header(reader.storedDemoHeader(), header);
        Bits body = header.toBits();
        write(new Chunk(Chunk.Kind.HEADER, 0, "", 0, "", body), body, body, out);
        for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
            Bits content = switch (chunk.kind()) {
                case DATA -> frames(chunk);
                case CHECKPOINT -> checkpoint(chunk);
                case EVENT -> event(chunk);
                case HEADER, OTHER -> null;
            };
            if (content != null) {
                write(chunk, reader.lastBody(), content, out);
            }
        }
    }

    private void write(Chunk chunk, Bits body, Bits content, OutputStream out) throws IOException {
        out.write(chunk.withPlainContent(body, content, reader.fileHeader().version())
                .toBytes());
    }

    /** Checkpoints count the data chunks, so one that cannot be read stays, without what follows its last whole frame. */
    private Bits frames(Chunk chunk) {
        Bits content;
        try {
            content = chunk.content(reader.fileHeader());
        } catch (ReplayException e) {
            unreadable++;
            return Bits.EMPTY;
        }
        BitCanvas canvas = editor.open(content);
        int whole = 0;
        try {
            while (whole < content.length()) {
                FieldList read = new FieldList();
                BitReader in = new BitReader(content.slice(whole, content.length() - whole), read);
                edit(DemoFrame.read(in, reader.demoHeader(), fields), read, canvas);
                whole += in.position();
            }
        } catch (WireException e) {
            unreadable++;
        }
        return canvas.toBits().slice(0, whole);
    }

    private @Nullable Bits checkpoint(Chunk chunk) {
        try {
            Bits content = chunk.content(reader.fileHeader());
            FieldList read = new FieldList();
            BitReader in = new BitReader(content, read);
            DemoFrame frame =
                    Checkpoint.read(in, reader.demoHeader(), new FieldExports()).frame();
            BitCanvas canvas = editor.open(content);
            edit(frame, read, canvas);
            return canvas.blank(in.rest()).toBits();
        } catch (ReplayException | WireException e) {
            unreadable++;
            return null;
        }
    }

    private void edit(DemoFrame frame, FieldList read, BitCanvas canvas) {
        read.runs("external data", "game data").forEach(canvas::blank);
        frame.packets().forEach(packet -> editor.packet(packet, canvas));
    }

    private @Nullable Bits event(Chunk chunk) {
        if (!chunk.group().equals(SideBunch.GROUP)) {
            events++;
            return null;
        }
        BitCanvas canvas = editor.open(chunk.stored());
        BitReader in = new BitReader(chunk.stored());
        int whole = 0;
        try {
            for (; in.hasRemaining(); whole = in.position()) {
                editor.sideBunch(SideBunch.read(in), canvas);
            }
        } catch (WireException e) {
            unreadable++;
        }
        return canvas.toBits().slice(0, whole);
    }
}

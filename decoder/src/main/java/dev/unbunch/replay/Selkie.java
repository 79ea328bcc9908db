package dev.unbunch.replay;

import static dev.unbunch.replay.MatchWindow.take;
import static dev.unbunch.replay.MatchWindow.u16;
import static dev.unbunch.replay.MatchWindow.u24BigEndian;
import static dev.unbunch.replay.MatchWindow.u8;

import java.nio.ByteBuffer;

/** Oodle's Selkie: the part of Mermaid that has no entropy coding. One instance expands one section. */
final class Selkie {
    private static final int SECTION = 128 << 10;
    private static final int HALF = 64 << 10;
    private static final int SEED = 8;

    private final MatchWindow out;
    private final ByteBuffer literals;
    private final ByteBuffer near;
    private final ByteBuffer lengths;
    private int distance = 8;

    private Selkie(MatchWindow out, ByteBuffer literals, ByteBuffer near, ByteBuffer lengths) {
        this.out = out;
        this.literals = literals;
        this.near = near;
        this.lengths = lengths;
    }

    static void expandBlock(ByteBuffer in, MatchWindow out, int blockEnd) throws ReplayException {
        int header = u24BigEndian(in);
        require(header < 0x3FFFF);
        ByteBuffer block = take(in, header + 1);
        if (block.remaining() == blockEnd - out.position) {
            out.literals(block, block.remaining(), blockEnd);
        }
        while (out.position < blockEnd) {
            int end = Math.min(blockEnd, out.position + SECTION);
            int sectionHeader = u24BigEndian(block);
            require(sectionHeader >>> 23 == 1);
            ByteBuffer section = take(block, sectionHeader & 0x7FFFF);
            if (section.remaining() == end - out.position) {
                out.literals(section, section.remaining(), end);
            } else {
                require(((sectionHeader >>> 19) & 15) == 1);
                expandSection(section, out, end);
            }
        }
    }

    private static void expandSection(ByteBuffer in, MatchWindow out, int end) throws ReplayException {
        int start = out.position;
        if (start == 0) {
            out.literals(in, SEED, end);
        }
        ByteBuffer literals = array(in);
        ByteBuffer commands = array(in);
        ByteBuffer firstCommands = take(commands, end - start > HALF ? u16(in) : commands.remaining());
        int nearCount = u16(in);
        require(nearCount != 0xFFFF);
        ByteBuffer near = take(in, nearCount * 2);
        int farCounts = u24(in);
        require(farCounts >>> 12 != 4095 && (farCounts & 4095) != 4095);
        ByteBuffer firstFar = take(in, (farCounts >>> 12) * 3);
        ByteBuffer secondFar = take(in, (farCounts & 4095) * 3);

        Selkie section = new Selkie(out, literals, near, in);
        section.expandHalf(firstCommands, firstFar, start, Math.min(end, start + HALF));
        if (out.position < end) {
            section.expandHalf(commands, secondFar, start + HALF, end);
        }
    }

    private void expandHalf(ByteBuffer commands, ByteBuffer far, int start, int end) throws ReplayException {
        while (expandShortRuns(commands, end)) {
            int command = u8(commands);
            if (command >= 24) {
                out.literals(literals, command & 7, end);
                distance = command < 128 ? u16(near) : distance;
                out.match(distance, (command >>> 3) & 15, end);
            } else if (command >= 2) {
                // A far offset counts back from the start of the half.
                distance = out.position - start + u24(far);
                out.match(distance, command == 2 ? length() + 29 : command + 5, end);
            } else if (command == 1) {
                distance = u16(near);
                out.match(distance, length() + 91, end);
            } else {
                out.literals(literals, length() + 64, end);
            }
        }
        out.literals(literals, end - out.position, end);
    }

    /** Takes the commands that need no care, which are nearly all. Returns whether another is left. */
    private boolean expandShortRuns(ByteBuffer commands, int end) {
        byte[] in = commands.array();
        int command = commands.arrayOffset() + commands.position();
        int lastCommand = commands.arrayOffset() + commands.limit() - 1;
        int literal = literals.arrayOffset() + literals.position();
        int lastLiteral = literals.arrayOffset() + literals.limit() - Long.BYTES;
        int offset = near.arrayOffset() + near.position();
        int lastOffset = near.arrayOffset() + near.limit() - Short.BYTES;
        int recent = distance;
        while (command <= lastCommand
                && literal <= lastLiteral
                && offset <= lastOffset
                && out.position <= end - MatchWindow.REACH) {
            int code = in[command] & 0xFF;
            // All ones if the command repeats the recent distance. A branch on that could not be predicted.
            int repeats = in[command] >> 7;
            int back = (recent & repeats) | (((in[offset] & 0xFF) | (in[offset + 1] & 0xFF) << 8) & ~repeats);
            if (code < 24 || back < Long.BYTES || back > out.position) {
                break;
            }
            out.shortRun(in, literal, code & 7, back, (code >>> 3) & 15);
            recent = back;
            command++;
            literal += code & 7;
            offset += Short.BYTES & ~repeats;
        }
        distance = recent;
        commands.position(command - commands.arrayOffset());
        literals.position(literal - literals.arrayOffset());
        near.position(offset - near.arrayOffset());
        return commands.hasRemaining();
    }

    private int length() {
        int first = u8(lengths);
        return first > 251 ? first + 4 * u16(lengths) : first;
    }

    private static int u24(ByteBuffer in) {
        return u16(in) | (u8(in) << 16);
    }

    private static ByteBuffer array(ByteBuffer in) throws ReplayException {
        int first = u8(in);
        require((first & 0x70) == 0);
        return take(in, first >= 0x80 ? ((first & 15) << 8) | u8(in) : (first << 16) | (u8(in) << 8) | u8(in));
    }

    private static void require(boolean selkie) throws ReplayException {
        if (!selkie) {
            throw new ReplayException(
                    "it is compressed with Oodle Mermaid, of which only the Selkie subset is supported");
        }
    }
}

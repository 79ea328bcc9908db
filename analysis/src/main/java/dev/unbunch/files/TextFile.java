package dev.unbunch.files;

import dev.unbunch.task.DataAccessException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a small text file that a person or a spreadsheet wrote: UTF-8, UTF-16 or Windows' own code page. */
public final class TextFile {
    private static final int MAX_BYTES = 16 << 20;

    private TextFile() {}

    /** Whether a file starts as text does, which no capture or recording does. */
    public static boolean isText(Path file) {
        try (InputStream in = Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
            return decode(in.readNBytes(64)).matches("\uFEFF?[\\s\\p{Print}]{4}\\P{Cc}*(\\s\\P{Cc}*)*");
        } catch (IOException e) {
            return false;
        }
    }

    public static String read(Path file) {
        return decode(readBytes(file, MAX_BYTES)).replaceFirst("^\uFEFF", "");
    }

    public static byte[] readBytes(Path file, int maxBytes) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new DataAccessException(
                        file + ": it is larger than " + (maxBytes >> 20) + " MiB; is it the right file?");
            }
            return bytes;
        } catch (IOException e) {
            throw new DataAccessException(file, e);
        }
    }

    public static String decode(byte[] bytes) {
        if (bytes.length >= 2 && (bytes[0] == -1 || bytes[1] == 0)) {
            return new String(bytes, StandardCharsets.UTF_16LE);
        } else if (bytes.length >= 2 && (bytes[0] == -2 || bytes[0] == 0)) {
            return new String(bytes, StandardCharsets.UTF_16BE);
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        return text.contains("\uFFFD") ? new String(bytes, Charset.forName("windows-1252")) : text;
    }
}

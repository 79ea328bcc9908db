package dev.unbunch.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Searches with no help from the product: the whole file, shifted by each of the eight bit offsets. */
final class ShiftedFile {
    private final List<String> shifts = new ArrayList<>();

    ShiftedFile(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        for (int shift = 0; shift < 8; shift++) {
            StringBuilder shifted = new StringBuilder();
            for (int i = 0; i + 1 < bytes.length; i++) {
                shifted.append((char) (((bytes[i] & 0xFF) | (bytes[i + 1] & 0xFF) << 8) >> shift & 0xFF));
            }
            shifts.add(shifted.toString());
        }
    }

    /** In either of the engine's encodings. */
    boolean holds(String text) {
        String wide = new String(text.getBytes(StandardCharsets.UTF_16LE), StandardCharsets.ISO_8859_1);
        return shifts.stream().anyMatch(shifted -> shifted.contains(text) || shifted.contains(wide));
    }
}

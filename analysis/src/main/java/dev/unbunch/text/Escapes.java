package dev.unbunch.text;

import java.util.HexFormat;

/** Makes text from the wire harmless on a terminal. */
public final class Escapes {
    private Escapes() {}

    /** Control characters, and those that reorder or hide the text around them. */
    static boolean isUnsafe(int character) {
        return Character.isISOControl(character)
                || character == 0x061C
                || (character >= 0x200E && character <= 0x200F)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    public static String visible(String text) {
        StringBuilder out = null;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (isUnsafe(character)) {
                out = out != null ? out : new StringBuilder(text.substring(0, i));
                out.append(
                        character < 0x100
                                ? "\\x" + HexFormat.of().toHexDigits((byte) character)
                                : "\\u" + HexFormat.of().toHexDigits(character));
            } else if (out != null) {
                out.append(character);
            }
        }
        return out == null ? text : out.toString();
    }

    /** Shortens text to {@code width} characters, marking the cut. */
    public static String clip(String text, int width) {
        return text.codePointCount(0, text.length()) <= width
                ? text
                : text.substring(0, text.offsetByCodePoints(0, width - 3)) + "...";
    }
}

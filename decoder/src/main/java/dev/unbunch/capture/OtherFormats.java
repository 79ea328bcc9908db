package dev.unbunch.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Names what a file is when it is no capture, and how to get one from it. */
final class OtherFormats {
    private static final int START_BYTES = 256;

    /** Where the first event of an ETL file starts, behind the header of its buffer. */
    private static final int FIRST_EVENT = 0x48;

    private static final String EDITCAP = "; convert it with Wireshark's editcap -F pcapng FILE out.pcapng";

    private record Format(String description, List<String> magics) {
        Format(String description, String... hex) {
            this(description, List.of(hex));
        }
    }

    private static final List<Format> FORMATS = List.of(
            new Format(packed("this is a zip archive", "unzip -p"), "504b0304"),
            new Format(packed("this is a 7-Zip archive", "7z x -so"), "377abcaf271c"),
            new Format(packed("it is compressed with xz", "xz -dc"), "fd377a585a"),
            new Format(packed("it is compressed with bzip2", "bzip2 -dc"), "425a68"),
            new Format(packed("it is compressed in lz4's legacy format", "lz4 -dc"), "02214c18"),
            new Format("this is a Microsoft Network Monitor (NetMon) capture" + EDITCAP, "474d4255", "52545353"),
            new Format("this is a snoop capture" + EDITCAP, "736e6f6f70000000"),
            new Format(
                    "this is a Windows cabinet, as netsh trace writes beside its ETL file; convert that with etl2pcapng",
                    "4d534346"),
            new Format(
                    "a replay is read alone and not compressed; unpack it, or give several with --each",
                    "7fe2a21c",
                    "ddeff443"),
            new Format(
                    "this is a bare demo header, which holds no packets; give the whole .replay file, as the local file streamer writes it to Saved/Demos",
                    "3da1f52c"),
            new Format("this is one Parquet file; name the whole exported folder instead", "50415231"));

    private OtherFormats() {}

    private static String packed(String what, String command) {
        return what + "; unpack it first, or pipe it in: " + command + " FILE | unbunch summary -";
    }

    static String describe(ByteWindow window, String name) throws IOException {
        window.fill(START_BYTES);
        if (window.available() == 0) {
            return window.streamFault() != null
                    ? window.streamFault()
                    : "the file is empty; give a pcap or pcapng capture";
        }
        byte[] start = window.copy(0, Math.min(window.available(), START_BYTES));
        String hex = HexFormat.of().formatHex(start);
        for (Format format : FORMATS) {
            if (format.magics.stream().anyMatch(hex::startsWith)) {
                return format.description;
            }
        }
        if (Compression.of(start) != null) {
            return "it is compressed twice; unpack it once";
        }
        if (isEventTrace(window) || name.toLowerCase(Locale.ROOT).endsWith(".etl")) {
            return "this is a Windows event trace (ETL); convert pktmon's with pktmon etl2pcap FILE --out out.pcapng, and netsh trace's with etl2pcapng FILE out.pcapng";
        }
        if (new String(start, ISO_8859_1).chars().allMatch(c -> c >= ' ' || c == '\n' || c == '\r' || c == '\t')) {
            return "this is text, not a capture; save one with tcpdump -w, Wireshark or pktmon etl2pcap, or convert a hex dump with text2pcap";
        }
        return "not a pcap or pcapng capture (it starts with "
                + HexFormat.ofDelimiter(" ").formatHex(start, 0, Math.min(4, start.length)) + ")";
    }

    /** ETL has no magic number. It starts with its buffer's size in whole KiB, and its first event is a system one. */
    private static boolean isEventTrace(ByteWindow window) {
        return window.available() >= FIRST_EVENT + 4
                && window.i32(0) != 0
                && Integer.reverseBytes(window.i32(0)) % 1024 == 0
                && (window.u8(FIRST_EVENT + 2) == 1 || window.u8(FIRST_EVENT + 2) == 2)
                && window.u8(FIRST_EVENT + 3) == 0xC0;
    }
}

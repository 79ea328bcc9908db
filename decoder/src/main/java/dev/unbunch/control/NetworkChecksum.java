package dev.unbunch.control;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.zip.CRC32;

/** The number that a client and a server must share to connect. */
public final class NetworkChecksum {
    /** The network version that renamed the parts of the hashed text. */
    private static final int CUSTOM_VERSIONS = 32;

    private NetworkChecksum() {}

    /** The checksum of a project that registers no versions of its own. */
    public static int of(String project, String projectVersion, int changelist, int networkVersion, int gameVersion) {
        String suffix = networkVersion < CUSTOM_VERSIONS ? "NetVer: " : "NetworkVersion: ";
        String text = project + " " + projectVersion + ", NetCL: " + changelist + ", Engine" + suffix + networkVersion
                + ", Game" + suffix + gameVersion;
        CRC32 crc = new CRC32();
        crc.update(text.toLowerCase(Locale.ROOT).getBytes(Charset.forName("UTF-32LE")));
        return (int) crc.getValue();
    }
}

package dev.unbunch.ip;

/**
 * A layer that hides whatever lies behind it.
 *
 * @param number what its kind says, or else 0
 */
public record UnreadLayer(Kind kind, int number) {
    public enum Kind {
        /** The number is the link type. */
        LINK_TYPE,
        /** The number is the EtherType. */
        ETHER_TYPE,
        /** The number is the IP protocol. */
        IP_PROTOCOL,
        /** The number is the protocol that the GRE header names. */
        GRE_PROTOCOL,
        /** The number is the UDP port. */
        UDP_TUNNEL,
        /** The number is how many tunnels in one another are read. */
        TOO_DEEP,
        ESP,
        WIREGUARD,
        OPENVPN,
        MACSEC,
        WIFI_ENCRYPTION,
        WIFI_FRAGMENT,
        WIFI_BAD_CHECKSUM
    }

    /**
     * How often it was met.
     *
     * @param offset how far into its record the IP header of a UDP datagram was first made out, or {@link #NO_OFFSET}
     */
    public record Tally(long packets, int offset) {
        static final int NO_OFFSET = -1;

        public boolean showsDatagram() {
            return offset != NO_OFFSET;
        }

        Tally plus(Tally later) {
            return new Tally(packets + later.packets, showsDatagram() ? offset : later.offset);
        }
    }
}

package dev.unbunch.redact;

import dev.unbunch.net.Endpoint;
import java.util.HashMap;
import java.util.Map;

/** Gives each host an address that is never routed: from 198.18.0.0/15 (RFC 2544) or 2001:db8::/32. Ports stay. */
final class AddressBook {
    private static final int FIRST_IPV4 = 0xC6120001;
    private static final long IPV6_PREFIX = 0x2001_0DB8_FFFF_0000L;

    private final Map<Endpoint, Endpoint> hosts = new HashMap<>();
    private final Pseudonyms pseudonyms;

    AddressBook(Pseudonyms pseudonyms) {
        this.pseudonyms = pseudonyms;
    }

    /** Games also send addresses as text, so each new one becomes a secret. */
    Endpoint of(Endpoint real) {
        return hosts.computeIfAbsent(real.withPort(0), host -> {
                    pseudonyms.of(host.toString().replaceAll("^\\[|]?:0$", ""));
                    return host.isIpv4()
                            ? Endpoint.ipv4(FIRST_IPV4 + hosts.size(), 0)
                            : new Endpoint(IPV6_PREFIX, hosts.size() + 1L, 0);
                })
                .withPort(real.port());
    }

    int size() {
        return hosts.size();
    }
}

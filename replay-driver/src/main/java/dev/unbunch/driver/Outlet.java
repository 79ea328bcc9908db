package dev.unbunch.driver;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Endpoint;

/** Where a driver's datagrams go: a socket, an emulator in front of one, or a link in memory. */
public interface Outlet {
    void send(Endpoint to, Bits payload);
}

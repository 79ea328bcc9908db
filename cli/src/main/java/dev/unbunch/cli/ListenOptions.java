package dev.unbunch.cli;

import dev.unbunch.driver.UdpSocket;
import dev.unbunch.terminal.CommandException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of a command that listens or runs for a while. */
final class ListenOptions {
    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Listen on this address, such as 0.0.0.0. The default is loopback.")
    private @Nullable String bind;

    @Option(
            names = "--duration",
            paramLabel = "SECONDS",
            description = "Stop after this long. By default, Ctrl-C stops.")
    private @Nullable Double duration;

    UdpSocket listen(int port) throws IOException {
        InetSocketAddress address = new InetSocketAddress(
                bind == null ? InetAddress.getLoopbackAddress() : resolve(bind), checkPort(port, 0));
        try {
            return new UdpSocket(address);
        } catch (BindException e) {
            throw CommandException.failure("cannot listen on " + UdpSocket.endpoint(address) + " (" + e.getMessage()
                    + "); choose another port, or 0 for any that is free");
        }
    }

    boolean binds() {
        return bind != null;
    }

    long duration() {
        return duration(duration);
    }

    /** How long to run, in nanoseconds; without the flag, longer than anyone will wait. */
    static long duration(@Nullable Double seconds) {
        return seconds == null ? Long.MAX_VALUE / 4 : nanos("--duration", seconds);
    }

    static long nanos(String flag, double seconds) {
        if (!(seconds > 0 && seconds <= 1e9)) {
            throw CommandException.usage(flag + " takes a number of seconds above 0");
        }
        return (long) (seconds * 1e9);
    }

    static int checkPort(int port, int lowest) {
        if (port < lowest || port > 65_535) {
            throw CommandException.usage(port + " is not a port; they go from 1 to 65535");
        }
        return port;
    }

    /** The address of one server to send to. */
    static InetSocketAddress server(String text) {
        InetSocketAddress server = address(text);
        if (server.getAddress().isAnyLocalAddress() || server.getAddress().isMulticastAddress()) {
            throw CommandException.usage("'" + text + "' is not one server's address; give its own, such as 127.0.0.1");
        }
        return server;
    }

    /** {@code HOST:PORT}, with an IPv6 address in brackets. */
    private static InetSocketAddress address(String text) {
        Matcher parts = Pattern.compile("(\\[.+]|[^:]+):(\\d{1,5})").matcher(text);
        if (!parts.matches()) {
            throw CommandException.usage("'" + text + "' is not HOST:PORT, such as 127.0.0.1:7777 or [::1]:7777");
        }
        return new InetSocketAddress(resolve(parts.group(1)), checkPort(Integer.parseInt(parts.group(2)), 1));
    }

    private static InetAddress resolve(String host) {
        try {
            return InetAddress.getAllByName(host)[0];
        } catch (UnknownHostException e) {
            throw CommandException.failure(
                    "the host '" + host + "' is not known; check its spelling, or give its address");
        }
    }
}

package dev.unbunch.live;

import dev.unbunch.capture.Frame;
import dev.unbunch.files.LibraryCache;
import dev.unbunch.ip.LinkType;
import dev.unbunch.platform.Platform;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.TextTable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pcap4j.core.BpfProgram;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.PcapNetworkInterface;
import org.pcap4j.core.PcapStat;
import org.pcap4j.core.Pcaps;

/** Captures on a network interface through libpcap. */
public final class InterfaceTap implements Tap {
    private static final int BUFFER_BYTES = 64 << 20;

    /** The kernel hands packets over in blocks, at the latest this often. Immediate mode drops far more. */
    private static final int TIMEOUT_MILLIS = 100;

    private static final String BRIDGE_FOLDER = "jna.boot.library.path";

    /** libpcap's own number for raw IP, which differs from the one in files. */
    private static final int DLT_RAW = 12;

    private final PcapHandle handle;
    private final String name;
    private final boolean loopback;
    private final ReaderProgress progress = new ReaderProgress();
    private @Nullable Thread reader;
    private volatile @Nullable String failure;

    private InterfaceTap(PcapHandle handle, String name, boolean loopback) {
        this.handle = handle;
        this.name = name;
        this.loopback = loopback;
    }

    /** Each interface's name, addresses and description. */
    public static TextTable list() {
        TextTable table = new TextTable("Interface", "Addresses", "Description");
        for (PcapNetworkInterface device : devices()) {
            String addresses = device.getAddresses().stream()
                    .map(address -> address.getAddress().getHostAddress())
                    .collect(Collectors.joining(" "));
            table.add(device.getName(), addresses, Objects.toString(device.getDescription(), ""));
        }
        return table;
    }

    /** Points JNA, the bridge to libpcap, to the cached copy of its own native library. */
    private static void cacheBridge() {
        if (System.getProperty(BRIDGE_FOLDER) == null) {
            String name = Platform.CURRENT.jniFile("jnidispatch");
            String resource = "/com/sun/jna/" + com.sun.jna.Platform.RESOURCE_PREFIX + "/" + name;
            LibraryCache.copyOf(com.sun.jna.Platform.class, resource, name)
                    .ifPresent(file -> System.setProperty(BRIDGE_FOLDER, String.valueOf(file.getParent())));
        }
    }

    private static List<PcapNetworkInterface> devices() {
        cacheBridge();
        try {
            return Pcaps.findAllDevs();
        } catch (PcapNativeException e) {
            throw CommandException.failure("the interfaces cannot be listed: " + e.getMessage());
        } catch (LinkageError e) {
            if (String.valueOf(e.getMessage()).matches("(?s).*(jnidispatch|temporary file|jna\\d+\\.tmp).*")) {
                throw CommandException.failure(
                        "the bridge to libpcap cannot be unpacked; free some disk, or name another folder, as in "
                                + Platform.CURRENT.javaOption("-Djna.tmpdir=FOLDER"));
            }
            throw CommandException.failure(
                    Platform.CURRENT.captureLibraryAdvice() + ", or relay with --listen and --to");
        }
    }

    public static InterfaceTap open(String name, String filter) {
        PcapNetworkInterface device = devices().stream()
                .filter(known -> known.getName().equals(name))
                .findAny()
                .orElseThrow(() -> CommandException.failure(
                        "there is no interface '" + name + "'; 'unbunch capture --list' shows those there are"));
        PcapHandle handle;
        try {
            boolean promiscuous = !device.isLoopBack() && !name.equals("any");
            handle = new PcapHandle.Builder(name)
                    .snaplen(PacketPump.SNAP_LENGTH)
                    .promiscuousMode(
                            promiscuous
                                    ? PcapNetworkInterface.PromiscuousMode.PROMISCUOUS
                                    : PcapNetworkInterface.PromiscuousMode.NONPROMISCUOUS)
                    .timeoutMillis(TIMEOUT_MILLIS)
                    .bufferSize(BUFFER_BYTES)
                    .timestampPrecision(PcapHandle.TimestampPrecision.NANO)
                    .build();
        } catch (PcapNativeException e) {
            // PCAP_ERROR_PERM_DENIED, and its counterpart for promiscuous mode.
            boolean denied = Objects.equals(e.getReturnCode(), -8) || Objects.equals(e.getReturnCode(), -11);
            throw CommandException.failure(
                    denied
                            ? "no permission to capture on " + name + "; " + Platform.CURRENT.capturePrivilegeAdvice()
                                    + ", or relay with --listen and --to"
                            : name + " cannot be captured on (" + e.getMessage()
                                    + "); check that it is up, or try -i any");
        }
        try {
            handle.setFilter(filter, BpfProgram.BpfCompileMode.OPTIMIZE);
        } catch (PcapNativeException | NotOpenException e) {
            handle.close();
            throw CommandException.usage("the filter '" + filter + "' is wrong (" + e.getMessage()
                    + "); write it as for tcpdump, such as 'udp port 7777'");
        }
        return new InterfaceTap(handle, name, device.isLoopBack());
    }

    @Override
    public int linkType() {
        int type = handle.getDlt().value();
        return type == DLT_RAW ? LinkType.RAW : type;
    }

    @Override
    public String name() {
        return name;
    }

    /** On an idle link libpcap's read ignores its timeout, so it has a thread of its own. */
    @Override
    public void run(Consumer<Frame> frames, long until) {
        if (reader == null) {
            reader = new Thread(() -> read(frames), "libpcap");
            reader.setDaemon(true);
            reader.start();
        }
        WallClock.pauseUntil(until);
        if (failure != null) {
            throw CommandException.failure(
                    "the capture on " + name + " ended: " + failure + "; what came before is kept");
        }
    }

    private void read(Consumer<Frame> frames) {
        try {
            PacketPump.run(handle, linkType(), progress.following(frames));
        } catch (PcapNativeException | NotOpenException | LinkageError e) {
            failure = String.valueOf(e.getMessage());
        }
    }

    @Override
    public void stop() {
        if (reader == null || !reader.isAlive()) {
            return;
        }
        try {
            // The kernel may hold the last block of packets for twice its timeout.
            progress.awaitFramesUpTo(
                    System.currentTimeMillis() * 1_000_000, () -> Thread.sleep(2L * TIMEOUT_MILLIS + 20));
            handle.breakLoop();
            reader.join(3L * TIMEOUT_MILLIS);
        } catch (NotOpenException | InterruptedException e) {
            failure = e.toString();
        }
    }

    @Override
    public @Nullable Drops drops() {
        try {
            PcapStat stats = handle.getStats();
            int copies = loopback ? Platform.CURRENT.loopbackCopies() : 1;
            return new Drops(stats.getNumPacketsDropped() / copies, stats.getNumPacketsDroppedByIf());
        } catch (PcapNativeException | NotOpenException e) {
            return null;
        }
    }

    /** Closing under a blocked read would block too, so a libpcap too old to be woken is left to the process's end. */
    @Override
    public void close() {
        stop();
        if (reader == null || !reader.isAlive()) {
            handle.close();
        }
    }
}

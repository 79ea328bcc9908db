package dev.unbunch.cli;

import dev.unbunch.driver.NetEmulation;
import dev.unbunch.terminal.CommandException;
import picocli.CommandLine.Option;

/** The flags of the network emulator. The engine's own names work too. */
final class EmulationOptions {
    @Option(
            names = {"--pkt-lag", "--PktLag"},
            paramLabel = "MS",
            description = "Delay each packet.")
    private int lag;

    @Option(
            names = {"--pkt-lag-variance", "--PktLagVariance"},
            paramLabel = "MS",
            description = "Vary the delay by up to this much either way.")
    private int variance;

    @Option(
            names = {"--pkt-loss", "--PktLoss"},
            paramLabel = "PERCENT",
            description = "Drop this share of packets.")
    private double loss;

    @Option(
            names = {"--pkt-dup", "--PktDup"},
            paramLabel = "PERCENT",
            description = "Send this share of packets twice.")
    private double duplicates;

    @Option(
            names = {"--pkt-order", "--PktOrder"},
            arity = "0..1",
            fallbackValue = "1",
            paramLabel = "1",
            description = "Reorder packets.")
    private int order;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The seed of the random choices, such as which packets to drop. The default is 1.")
    private long seed = 1;

    NetEmulation emulation() {
        try {
            return new NetEmulation(lag, variance, loss, duplicates, order != 0);
        } catch (IllegalArgumentException e) {
            throw CommandException.usage(String.valueOf(e.getMessage()));
        }
    }

    long seed() {
        return seed;
    }
}

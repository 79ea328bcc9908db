package dev.unbunch.driver;

/**
 * A bad network, under the engine's names for its settings.
 *
 * @param pktLag milliseconds of delay
 * @param pktLagVariance the delay varies by up to this many milliseconds either way, which reorders packets
 * @param pktLoss percent of packets dropped
 * @param pktDup percent of packets sent twice
 * @param pktOrder whether packets are held back at random, so that later ones overtake them
 */
public record NetEmulation(int pktLag, int pktLagVariance, double pktLoss, double pktDup, boolean pktOrder) {
    public static final NetEmulation NONE = new NetEmulation(0, 0, 0, 0, false);

    public NetEmulation {
        if (pktLag < 0 || pktLag > 60_000 || pktLagVariance < 0 || pktLagVariance > 60_000) {
            throw new IllegalArgumentException("PktLag and PktLagVariance are milliseconds from 0 to 60000");
        }
        if (!(pktLoss >= 0 && pktLoss <= 100 && pktDup >= 0 && pktDup <= 100)) {
            throw new IllegalArgumentException("PktLoss and PktDup are percentages from 0 to 100");
        }
    }
}

package dev.unbunch.rerun;

/**
 * How a script is played.
 *
 * @param speed a multiple of the recorded clock; infinite for as fast as the connection's rate allows
 * @param rounds how often the script is played on its one connection
 * @param patience how long, in nanoseconds, a join or a silent server is waited for. An actor is waited for half as long.
 */
public record Pace(double speed, long rounds, long patience) {}

package dev.unbunch.infer;

import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;

/**
 * What the first datagrams of a flow showed.
 *
 * @param framed whether data packets decoded; if not, the profile rests on the handshake or the prefix alone
 * @param guessed whether the choice of server, or that this is Unreal at all, is a guess
 */
public record Inference(Profile profile, Endpoint server, boolean framed, boolean guessed) {}

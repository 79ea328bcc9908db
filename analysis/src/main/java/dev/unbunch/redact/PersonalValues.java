package dev.unbunch.redact;

import dev.unbunch.bits.StringSearch;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.Value;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Learns the names, ids and tickets in properties and calls. */
final class PersonalValues implements SessionListener {
    private static final Pattern PERSONAL = Pattern.compile(
            "(?i).*((player|user|display|nick|creator|owner)_?name|(unique_?(net_?)?|account_?|user_?|playfab_?|steam_?|session_?)id|network_?address|e_?mail|ticket|token|password)\\w*");
    private static final Pattern JSON_MEMBER = Pattern.compile("\"(\\w{1,64})\"\\s*:\\s*\"([^\"\\\\]{4,})\"");

    /** The engine's own RPCs whose texts may be a player's. */
    private static final Set<String> PERSONAL_CALLS = Set.of("ServerChangeName", "ClientMessage", "ClientTeamMessage");

    private final Pseudonyms pseudonyms;
    private final UrlScrubber urls;

    /** Strings that were read, and that nothing marks as personal. */
    long otherStrings;

    /** Bunches on channels of the game's own, whose values nobody here can read. */
    long otherBunches;

    PersonalValues(Pseudonyms pseudonyms) {
        this.pseudonyms = pseudonyms;
        urls = new UrlScrubber(pseudonyms);
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        ObjectUpdate.Reading reading = update.reading();
        Set<String> read = new HashSet<>();
        for (MemberValue member : Stream.concat(reading.properties().stream(), reading.calls().stream())
                .toList()) {
            String name = Objects.toString(member.name(), "");
            Leaves.visit(member, leaf -> note(name, leaf.name(), leaf.value(), read));
        }
        boolean playerState = String.valueOf(update.object().label()).contains("PlayerState")
                || "PlayerState".equals(update.object().ancestor());
        for (String text : StringSearch.in(update.payload())) {
            // Games pass their backend's JSON around, and that names its own fields.
            JSON_MEMBER
                    .matcher(text)
                    .results()
                    .filter(member -> PERSONAL.matcher(member.group(1)).matches())
                    .forEach(member -> pseudonyms.of(member.group(2)));
            // A player state tells of a player who may have logged in out of the capture's sight. A string there that
            // has another name, such as a banner's, may be a common word.
            if (playerState && read.contains(text)) {
                pseudonyms.replaceWholeString(text, pseudonyms.standIn(text));
            } else if (playerState && !UrlScrubber.isAssetPath(text)) {
                pseudonyms.of(text);
            }
        }
        otherStrings += read.stream().filter(text -> !pseudonyms.knows(text)).count();
    }

    private void note(String member, String part, Value leaf, Set<String> read) {
        if (leaf instanceof Value.Id id) {
            pseudonyms.of(id.id());
        } else if (leaf instanceof Value.Text text && !text.value().isEmpty()) {
            if (member.equals("ClientTravelInternal")) {
                pseudonyms.replaceWholeString(text.value(), urls.scrub(text.value()));
            } else if (PERSONAL_CALLS.contains(member) || PERSONAL.matcher(part).matches()) {
                pseudonyms.of(text.value());
            }
            read.add(text.value());
        }
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        otherBunches += type == ChannelType.OTHER ? 1 : 0;
    }

    /** A later file of a ring has no login, but its carried state names the player. */
    @Override
    public void connectionEnded(Connection connection) {
        Stream.ofNullable(connection.login().player()).forEach(pseudonyms::of);
    }
}

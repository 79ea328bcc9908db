package dev.unbunch.redact;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.StringSearch;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.control.UniqueId;
import dev.unbunch.session.Connection;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what must be replaced: in control messages, and in the properties and calls that have names. */
final class Secrets implements SessionListener {
    private static final Pattern PERSONAL = Pattern.compile(
            "(?i).*(player_?name|user_?name|display_?name|nick_?name|(unique_?(net_?)?|account_?|user_?|playfab_?|steam_?)id|network_?address|ticket|token|password)\\w*");
    private static final Pattern JSON_MEMBER = Pattern.compile("\"(\\w{1,64})\"\\s*:\\s*\"([^\"\\\\]{4,})\"");
    private static final Set<String> SECRET_FIELDS = Set.of("encryption_token", "response", "redirect_url");
    /** The engine's own RPCs whose texts and ids may be a player's. */
    private static final Set<String> PERSONAL_CALLS = Set.of(
            "ServerChangeName",
            "ClientMessage",
            "ClientTeamMessage",
            "ClientTravelInternal",
            "ClientMutePlayer",
            "ClientUnmutePlayer",
            "ClientUnmutePlayers",
            "ServerMutePlayer",
            "ServerUnmutePlayer",
            "ServerBlockPlayer",
            "ServerUnblockPlayer");

    private static final Pattern URL_PART = Pattern.compile("^([^/?][^?]*)|\\?[^?=]*=([^?]+)|\\?([^?=]{16,})(?=\\?|$)");

    private final Replacements replacements;
    private final Pseudonyms pseudonyms;

    /** Messages with parts that no layout explains. */
    long unexplainedMessages;

    long opaqueBlocks;

    /** Blocks that a schema explains, with a string that its name does not mark as personal. */
    long textBlocks;

    /** Bunches on channels of the game's own. */
    long otherBunches;

    Secrets(Replacements replacements, Pseudonyms pseudonyms) {
        this.replacements = replacements;
        this.pseudonyms = pseudonyms;
    }

    /** A field may be too short to search the whole file for. So it is replaced inside its bunch, and that bunch is searched for. */
    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        Replacements inside = new Replacements();
        Set<String> explained = new HashSet<>();
        boolean whole = true;
        try {
            for (ControlMessage message :
                    ControlMessage.readAll(new BitReader(bunch.payload()), arrival.direction(), connection.profile())) {
                message.fields().forEach((name, value) -> {
                    replaceField(message.type(), name, value, inside);
                    explained.addAll(
                            value instanceof UniqueId id
                                    ? Arrays.asList(id.id(), id.subsystem())
                                    : List.of(value.toString()));
                });
                whole &= message.leftover().isEmpty();
            }
        } catch (WireException e) {
            whole = false;
        }
        // Games add tickets to their messages, so every other string is taken for one. The whole bunch is
        // searched, since the length of an added string can pass for the start of another message.
        for (String text : strings(bunch.payload())) {
            if (!explained.contains(text)) {
                replaceText(text, pseudonyms.of(text), inside);
                whole = false;
            }
        }
        unexplainedMessages += whole ? 0 : 1;
        replacements.add(bunch.payload(), inside.apply(bunch.payload()));
    }

    private void replaceField(MessageType type, String name, Object value, Replacements inside) {
        if (value instanceof UniqueId id) {
            replaceId(id, inside);
        } else if (name.equals("url")) {
            replaceText(value.toString(), url(value.toString()), inside);
        } else if ((SECRET_FIELDS.contains(name) && !value.equals("0"))
                || (name.equals("text") && type != MessageType.NET_PING)) {
            replaceText(value.toString(), pseudonyms.of(value.toString()), inside);
        }
    }

    private String url(String url) {
        return URL_PART.matcher(url).replaceAll(part -> {
            int group = part.group(1) != null ? 1 : part.group(2) != null ? 2 : 3;
            String value = part.group(group);
            return Matcher.quoteReplacement(url.substring(part.start(), part.start(group))
                    + (value.matches("(?i)true|false") ? value : pseudonyms.of(value)));
        });
    }

    private void replaceId(UniqueId id, Replacements inside) {
        String pseudonym = pseudonyms.of(id.id());
        if (id.encoded()) {
            BitWriter from = new BitWriter();
            BitWriter to = new BitWriter();
            id.write(from);
            new UniqueId(id.type(), id.subsystem(), pseudonym, true).write(to);
            inside.add(from.toBits(), to.toBits());
        } else {
            replaceText(id.id(), pseudonym, inside);
        }
    }

    /** As a whole string, in both of the engine's encodings. */
    private static void replaceText(String text, String replacement, Replacements inside) {
        for (int sign : new int[] {1, -1}) {
            Charset charset = sign > 0 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_16LE;
            int count = sign * (text.length() + 1);
            if (charset.newEncoder().canEncode(text)) {
                inside.add(
                        new BitWriter()
                                .int32(count)
                                .bits(Bits.of(text.getBytes(charset)))
                                .toBits(),
                        new BitWriter()
                                .int32(count)
                                .bits(Bits.of(replacement.getBytes(charset)))
                                .toBits());
            }
        }
    }

    private static List<String> strings(Bits bits) {
        return StringSearch.in(bits).stream().filter(text -> text.length() > 1).toList();
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        ObjectUpdate.Reading reading = update.reading();
        boolean exact = reading.depth() == DecodedBlock.Depth.EXACT;
        opaqueBlocks += exact ? 0 : 1;
        List<String> texts = strings(update.payload());
        if (String.valueOf(update.object().label()).contains("PlayerState")
                || "PlayerState".equals(update.object().ancestor())) {
            // It holds the name, the id and the address of a player who may have logged in out of the tap's sight.
            texts.forEach(pseudonyms::of);
        }
        // Games pass their backend's JSON around, and that names its own fields.
        texts.forEach(
                text -> JSON_MEMBER.matcher(text).results().forEach(member -> note(member.group(1), member.group(2))));
        for (MemberValue member : Stream.concat(reading.properties().stream(), reading.calls().stream())
                .toList()) {
            note(member.name(), member.plain(connection));
        }
        reading.calls().forEach(this::noteStockCall);
        if (exact && !texts.stream().allMatch(pseudonyms::knows)) {
            textBlocks++;
        }
    }

    private void noteStockCall(MemberValue call) {
        if (call.name() != null && PERSONAL_CALLS.contains(call.name()) && call.value() instanceof Struct parameters) {
            parameters.parts().forEach(part -> noteArgument(part.value(), "ClientTravelInternal".equals(call.name())));
        }
    }

    private void noteArgument(Value value, boolean isUrl) {
        if (value instanceof Value.Array array) {
            array.elements().forEach(element -> noteArgument(element, isUrl));
        } else if (value instanceof Value.Id id) {
            pseudonyms.of(id.id().id());
        } else if (value instanceof Value.Text text) {
            replaceText(text.value(), isUrl ? url(text.value()) : pseudonyms.of(text.value()), replacements);
        }
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        otherBunches += type == ChannelType.OTHER ? 1 : 0;
    }

    private void note(@Nullable Object name, @Nullable Object value) {
        if (value instanceof Map<?, ?> members) {
            members.forEach(this::note);
        } else if (value instanceof List<?> items) {
            items.forEach(item -> note(name, item));
        } else if (value instanceof String text
                && name instanceof String label
                && PERSONAL.matcher(label).matches()) {
            // An id is shown with its subsystem in front, which is not how it travels.
            pseudonyms.of(label.matches("(?i).*id") ? text.substring(text.indexOf(':') + 1) : text);
        }
    }

    /** A later file of a ring has no login, but its carried state names the player. */
    @Override
    public void connectionEnded(Connection connection) {
        Stream.ofNullable(connection.login().player()).forEach(pseudonyms::of);
    }
}

package dev.unbunch.redact;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitCanvas;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.FieldList;
import dev.unbunch.bits.StringSearch;
import dev.unbunch.bits.WireException;
import dev.unbunch.control.CloseResults;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.control.UniqueId;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps of a control bunch only what is known to be harmless: its numbers, and the engine's own words and paths. */
final class ControlScrubber {
    private static final Set<String> SUBSYSTEMS = Set.of(
            "null",
            "steam",
            "eos",
            "eosplus",
            "mcp",
            "ps4",
            "ps5",
            "live",
            "gdk",
            "switch",
            "google",
            "googleplay",
            "ios",
            "apple",
            "oculus",
            "facebook",
            "amazon",
            "tencent");
    private static final Set<String> BEACONS = Set.of(
            "PartyBeaconClient", "LobbyBeaconClient", "SpectatorBeaconClient", "QosBeaconClient", "TestBeaconClient");

    /** Words alone, so that no ticket can hide behind the start of a name of the engine's. */
    private static final Pattern CLOSE_NAME = Pattern.compile("([A-Z]{1,5}[a-z]{1,15}){1,8}[A-Z]{0,5}");

    private static final int MAX_PATHS = 8;

    private final Pseudonyms pseudonyms;
    private final UrlScrubber urls;

    /** Bunches with parts that no layout explains. */
    long unexplained;

    /** The first few maps' paths that clients wrote. They stay, and nothing but their shape vouches for them. */
    final Set<String> loginPaths = new TreeSet<>();

    ControlScrubber(Pseudonyms pseudonyms) {
        this.pseudonyms = pseudonyms;
        urls = new UrlScrubber(pseudonyms);
    }

    /** The result has the same length. The secrets that it meets are learned. */
    Bits scrub(Bits payload, Direction direction, Profile profile) {
        FieldList fields = new FieldList();
        List<ControlMessage> messages;
        try {
            messages = ControlMessage.readAll(new BitReader(payload, fields), direction, profile);
        } catch (WireException e) {
            unexplained++;
            learnStrings(payload);
            return BitCanvas.zeros(payload.length());
        }
        BitCanvas clean = new BitCanvas(payload);
        Set<Integer> explained = scrubFields(payload, fields, messages, clean);
        boolean whole = messages.stream().allMatch(message -> message.leftover().isEmpty());
        // The length of a string that the game added can pass for the start of another message.
        for (StringSearch.Found found : StringSearch.locate(payload)) {
            if (found.text().length() > 1
                    && !explained.contains(found.characters().offsetIn(payload))) {
                learn(found.text());
                clean.blank(found.characters());
                whole = false;
            }
        }
        unexplained += whole ? 0 : 1;
        return clean.toBits();
    }

    /** Returns where the characters of the messages' own strings start. */
    private Set<Integer> scrubFields(Bits payload, FieldList fields, List<ControlMessage> messages, BitCanvas clean) {
        Set<Integer> strings = new HashSet<>();
        Iterator<ControlMessage> next = messages.iterator();
        ControlMessage message = null;
        for (FieldList.Field field : fields.all()) {
            if (field.value() instanceof String text) {
                int start = field.offset() + Integer.SIZE;
                int unit = (int) payload.peek(field.offset(), Integer.SIZE) < 0 ? Character.SIZE : Byte.SIZE;
                clean.put(
                        payload.slice(start, unit * text.length()), text(requireNonNull(message), field.name(), text));
                strings.add(start);
            } else if (field.value() instanceof Bits bits) {
                clean.put(
                        bits,
                        field.name().equals("id")
                                ? encodedId(requireNonNull(message), bits)
                                : BitCanvas.zeros(bits.length()));
            } else if (field.name().equals("id")) {
                message = next.next();
            }
        }
        return strings;
    }

    private Bits encodedId(ControlMessage message, Bits bytes) {
        String digits = pseudonyms.of((UniqueId) requireNonNull(message.fields().get("unique_id")));
        return Bits.ofHex("0".repeat(2 * bytes.byteLength() - digits.length()) + digits);
    }

    private String text(ControlMessage message, String field, String text) {
        return switch (field) {
            case "url" -> loginUrl(text);
            case "map", "redirect_url" -> urls.scrub(text);
            case "game_mode", "path" -> keptIf(UrlScrubber.isAssetPath(text), text);
            case "platform", "subsystem" -> keptIf(SUBSYSTEMS.contains(text.toLowerCase(Locale.ROOT)), text);
            case "beacon_type" -> keptIf(BEACONS.contains(text), text);
            case "challenge" -> pseudonyms.standIn(text);
            case "response" -> text.equals("0") ? text : pseudonyms.of(text);
            case "reason" ->
                message.type() == MessageType.CLOSE_REASON
                        ? Stream.of(text.split(",", -1))
                                .map(name -> keptIf(isEngineReason(name), name))
                                .collect(Collectors.joining(","))
                        : keptIf(
                                text.equals("Server full.")
                                        || !CloseResults.ofFailure(text).isEmpty(),
                                text);
            default ->
                message.type() == MessageType.NET_PING ? keptIf(text.matches("-?\\d{1,5}"), text) : pseudonyms.of(text);
        };
    }

    private String loginUrl(String url) {
        String path = url.split("[?#]", 2)[0];
        if (UrlScrubber.isAssetPath(path) && loginPaths.size() < MAX_PATHS) {
            loginPaths.add(path);
        }
        return urls.scrub(url);
    }

    private static boolean isEngineReason(String name) {
        CloseResults result = CloseResults.parse(name);
        return CLOSE_NAME.matcher(name).matches() && (result.isEmpty() || result.isClean() || result.isFault());
    }

    private String keptIf(boolean harmless, String text) {
        return harmless ? text : pseudonyms.standIn(text);
    }

    /** Takes the strings in bits that will be blanked for secrets, since the game may send them again elsewhere. */
    void learnStrings(Bits bits) {
        StringSearch.in(bits).forEach(this::learn);
    }

    private void learn(String text) {
        if (text.contains("?")) {
            urls.scrub(text);
        } else if (!UrlScrubber.isAssetPath(text) && !SUBSYSTEMS.contains(text.toLowerCase(Locale.ROOT))) {
            pseudonyms.of(text);
        }
    }
}

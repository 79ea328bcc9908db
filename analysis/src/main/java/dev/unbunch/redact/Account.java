package dev.unbunch.redact;

import dev.unbunch.control.MessageType;
import dev.unbunch.replay.FileHeader;
import dev.unbunch.replay.ReplayCopier;
import dev.unbunch.session.Counter;
import dev.unbunch.summary.Summary;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.List;

/**
 * What a redaction did to each kind of content, in words for the person who will share the copy.
 *
 * @param kept what is known to be harmless
 * @param risks what is kept too, although it may hold something personal
 */
public record Account(List<String> replaced, List<String> removed, List<String> kept, List<String> risks) {
    static final class Builder {
        private final Redaction.Options options;
        private final Account account =
                new Account(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

        Builder(Redaction.Options options) {
            this.options = options;
        }

        void capture(int addresses) {
            add(account.replaced, addresses, "address", "");
            account.removed.add("link headers, comments, and all traffic that is not Unreal's");
            account.kept.add("times, sizes, ports, and the headers of packets and bunches");
        }

        void recording(FileHeader file, ReplayCopier copier) {
            account.removed.add("the recording's name, and the data that the game added to its header and frames");
            add(account.removed, copier.events(), "event", " in the game's own format");
            add(account.removed, copier.unreadable(), "chunk", ", as far as they cannot be read");
            account.kept.add("times, the recording's id, and the headers of bunches"
                    + (file.compressed() || file.encrypted() ? "; the copy is neither compressed nor encrypted" : ""));
        }

        Account build(
                Summary original,
                int texts,
                PersonalValues values,
                ControlScrubber control,
                CleanBunches bunches,
                PacketScrubber packets) {
            add(account.replaced, texts, "text", ": names, ids, tickets, login options and messages");
            within(control.unexplained, "the parts that the game added to ", "control bunch");
            within(packets.extended, "the handshake's padding, a wrapper or the game's own header bits in ", "packet");
            within(bunches.blankedEarly, "whatever was not read of other channels before Join, in ", "bunch");
            List<String> unreadable = options.keepUnreadable() ? account.risks : account.removed;
            add(
                    unreadable,
                    packets.unreadable,
                    "packet",
                    " that could not be read: cut, damaged, encrypted, or of an unknown layout");
            add(unreadable, bunches.undelivered, "bunch", " that never arrived whole and in order");
            account.kept.add("class, map and asset paths");
            if (original.connections().stream()
                    .anyMatch(connection -> !connection.loginSteps().isEmpty())) {
                account.kept.add("in control messages, numbers and the engine's own option keys and close reasons");
            }
            control.loginPaths.forEach(path -> account.kept.add("in a login URL, the path " + path));
            long unknown = original.connections().stream()
                    .filter(connection -> connection.playerId() == null && connection.total(Counter.CONTENT_BLOCKS) > 0)
                    .filter(connection -> connection.loginSteps().stream()
                            .noneMatch(step -> step.name().equals(MessageType.LOGIN.toString())))
                    .count();
            add(
                    account.risks,
                    options.strict() || original.sessions().get(0).recording() != null ? 0 : unknown,
                    "connection",
                    " whose login is not in the capture: that player's own name and id are not known, and may stay; use --strict or --also");
            if (original.total(Counter.DECRYPTED_PACKETS.key()) > 0) {
                account.kept.add("the decrypted content: the copy needs no key, and its packets are shorter");
            }
            payloads(original, values);
            return account;
        }

        private void payloads(Summary original, PersonalValues values) {
            long read = original.total(Counter.READ_BITS.key());
            long unread = original.total(Counter.PAYLOAD_BITS.key()) - read;
            long foreign = original.total(Counter.VOICE_BUNCHES.key())
                    + original.total(Counter.IRIS_BUNCHES.key())
                    - original.total(Counter.IRIS_EXACT_BUNCHES.key())
                    + original.total(Counter.DAMAGED_BUNCHES.key())
                    + values.otherBunches;
            if (read > 0) {
                account.kept.add("the numbers, positions and references in " + Units.bytes(read / 8.0)
                        + " of properties and RPCs that were read");
            }
            List<String> fate = options.strict() ? account.removed : account.risks;
            String remedy = options.strict() ? "" : "; --strict blanks them";
            if (options.strict()) {
                fate.add("every string in a property or an RPC");
            } else {
                add(fate, values.otherStrings, "other string", " in the values that were read, such as chat" + remedy);
            }
            if (unread > 0) {
                fate.add(Units.bytes(unread / 8.0) + " of properties and RPCs that were not read"
                        + (options.strict()
                                ? ""
                                : ": known names and ids are replaced there, but chat, and names and ids that were never read, may stay")
                        + remedy);
            }
            add(
                    fate,
                    foreign,
                    "bunch",
                    " of voice, of unknown Iris or of the game's own channels, or with damage" + remedy);
        }

        private void within(long count, String what, String noun) {
            if (count > 0) {
                account.removed.add(what + Units.count(count, noun));
            }
        }

        private static void add(List<String> list, long count, String noun, String rest) {
            if (count > 0) {
                list.add(Units.count(count, noun) + rest);
            }
        }
    }
}

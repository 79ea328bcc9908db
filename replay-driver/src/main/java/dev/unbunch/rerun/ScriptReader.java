package dev.unbunch.rerun;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.cipher.Framing;
import dev.unbunch.cipher.Keys;
import dev.unbunch.cipher.PacketCipher;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.demo.BlockForms;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.Encryption;
import dev.unbunch.obstacle.Obstacle;
import dev.unbunch.profile.Limits;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Login;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.SessionListener;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the {@link ClientScript} of one connection from its events. Resends have been resolved by then. */
public final class ScriptReader implements SessionListener {
    /** The messages of the login and the close, which a new session has its own of, and those that name a channel. */
    private static final Set<MessageType> NOT_REPEATED = EnumSet.of(
            MessageType.HELLO,
            MessageType.LOGIN,
            MessageType.NETSPEED,
            MessageType.JOIN,
            MessageType.JOIN_NO_PAWN,
            MessageType.CLOSE_REASON,
            MessageType.ACTOR_CHANNEL_FAILURE,
            MessageType.NET_PING);

    final Steps steps;
    final Map<Long, Identity> identities = new HashMap<>();
    long origin;
    boolean answersCloses;

    private final Connection connection;
    private final Function<Connection, Schema> schemas;
    private @Nullable ActorIndex index;
    private @Nullable BlockForms forms;
    private @Nullable ControlMessage login;
    private int rate;

    public ScriptReader(Connection connection, Function<Connection, Schema> schemas) {
        this.connection = connection;
        this.schemas = schemas;
        steps = new Steps(connection);
    }

    @Override
    public void message(Connection from, Arrival arrival, ControlMessage message) {
        switch (message.type()) {
            case LOGIN -> login = message;
            case NETSPEED -> rate = (int) message.number("rate");
            case JOIN, JOIN_NO_PAWN -> origin = index == null ? arrival.time() : origin;
            default -> {}
        }
        if (!arrival.direction().fromServer() && !NOT_REPEATED.contains(message.type())) {
            steps.add(
                    arrival,
                    0,
                    Bunch.of(ChannelType.CONTROL_INDEX, ChannelType.CONTROL, Bunch.RELIABLE, message.toBits()),
                    List.of());
        }
    }

    @Override
    public void actorBunch(
            Connection from, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        if (index == null) {
            forms = new BlockForms(schemas.apply(connection), connection.profile());
            origin = arrival.time();
            index = new ActorIndex(
                    new Classes(schemas.apply(connection), connection.profile(), connection),
                    connection.objects(),
                    archetype -> true);
        }
        if (arrival.direction().fromServer()) {
            index.accept(
                    Objects.requireNonNullElse(
                            requireNonNull(forms).inWireForm(connection, actor, bunch, content), bunch),
                    true);
        } else if (bunch.closes()) {
            answersCloses = true;
        } else {
            // Only a server opens actor channels, so a client's spawn record is not looked into.
            steps.add(
                    arrival,
                    index.actorOn(bunch.channel()),
                    bunch,
                    content == null || bunch.opens() ? List.of() : content.blocks());
        }
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void updated(Connection from, ObjectUpdate update) {
        if (!update.arrival().direction().fromServer()) {
            steps.note(update);
        }
    }

    /** The script, once the connection has ended, for a server that does not encrypt. */
    public ClientScript script() throws ClientScript.UnusableException {
        return script(Keys.NONE, null);
    }

    /** With keys it encrypts, with the recorded token and, unless one is given, the recorded framing. */
    public ClientScript script(Keys keys, @Nullable Framing framing) throws ClientScript.UnusableException {
        Profile profile = connection.wireProfile();
        if (profile == null) {
            throw new ClientScript.UnusableException(
                    "is the engine's own recording, which holds nothing that a client sent");
        } else if (connection.total(Counter.ENCRYPTED_PACKETS) > connection.total(Counter.DECODED_PACKETS) / 100) {
            Obstacle obstacle = connection.opaquePackets().obstacle();
            throw new ClientScript.UnusableException(
                    obstacle != null && !obstacle.mayYieldToKeys()
                            ? "is encrypted or compressed in a way that no key opens; 'unbunch summary' names the remedy"
                            : connection.decryption().wasTried()
                                    ? "does not decrypt: the key is wrong or missing, or it is compressed"
                                    : "is encrypted or compressed, so what the client sent cannot be read; if it is AES, give --keys");
        } else if (connection.login().usesIris()) {
            throw new ClientScript.UnusableException("replicates with Iris, whose objects cannot be matched");
        } else if (login == null) {
            throw new ClientScript.UnusableException(
                    connection.isRecording() && connection.login().map() != null
                            ? "was recorded without the client's side; rerun a capture instead"
                            : connection.total(Counter.DAMAGED_PACKETS) > 0
                                    ? "has packets that do not decode, and no Login among the rest; check --engine and --profile"
                                    : connection.login().result() == Login.Outcome.NOT_CAPTURED
                                            ? "starts mid-session, so it has no login; capture from before the player joins"
                                            : "holds no Login from the client");
        }
        DriverSettings settings;
        try {
            settings = DriverSettings.stock(
                    profile,
                    Objects.requireNonNullElse(connection.login().clientChecksum(), 0L)
                            .intValue());
        } catch (IllegalArgumentException e) {
            throw new ClientScript.UnusableException(
                    "cannot be spoken: " + e.getMessage() + "; give the version with --profile");
        }
        settings = keys.isEmpty() ? settings : settings.with(encryption(keys, framing, profile));
        origin = origin == 0 ? connection.endTime() : origin;
        Classes classes = new Classes(schemas.apply(connection), profile, connection);
        steps.seal(origin, classes, this::noteObjects);
        return new ClientScript(
                this, connection, rate >= Limits.MIN_RATE ? settings.withMaxRate(rate) : settings, classes, login);
    }

    private Encryption encryption(Keys keys, @Nullable Framing framing, Profile profile)
            throws ClientScript.UnusableException {
        PacketCipher recorded = connection.decryption().cipher();
        Encryption usual =
                Encryption.of(keys, framing == null && recorded != null ? recorded.framing() : framing, profile);
        String token = Objects.requireNonNullElse(connection.login().encryptionToken(), usual.token());
        if (keys.of(token) == null) {
            throw new ClientScript.UnusableException("has an encryption token for which no key is given");
        }
        return new Encryption(keys, usual.framing(), token);
    }

    private void noteObjects(ClientScript.Step step) {
        note(step.actor());
        Arguments noting = new Arguments(
                guid -> {
                    note(guid);
                    return guid;
                },
                time -> time);
        for (ClientScript.Part part : step.parts()) {
            for (ObjectRef ref = part.block().subobject(); ref != null; ref = ref.outer()) {
                note(ref.guid());
            }
            part.calls().forEach(call -> noting.rewrite(call.name(), call.arguments()));
        }
    }

    private void note(long guid) {
        if (index != null && guid > ObjectRef.UNASSIGNED) {
            identities.computeIfAbsent(guid, index::identify);
        }
    }
}

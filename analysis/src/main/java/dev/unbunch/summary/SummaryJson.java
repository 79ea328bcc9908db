package dev.unbunch.summary;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.unbunch.obstacle.Obstacle;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.ProfileJson;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Login;
import dev.unbunch.source.Dataset;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.text.Json;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A {@link Summary} as JSON, for {@code --json} and for exported folders. */
public final class SummaryJson {
    private static final ObjectMapper MAPPER = new ObjectMapper(Json.newFactory())
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING)
            .registerModule(new SimpleModule()
                    .addSerializer(Profile.class, new ProfileWriter())
                    .addDeserializer(Profile.class, new ProfileReader())
                    .addSerializer(Login.Outcome.class, ToStringSerializer.instance)
                    .addSerializer(Obstacle.class, ToStringSerializer.instance)
                    .addKeySerializer(Counter.class, new CounterWriter())
                    .addKeyDeserializer(Counter.class, new CounterReader()));

    private SummaryJson() {}

    /** Writes a summary, or any other document of records, with their components as keys in snake case. */
    public static void write(Object document, Writer out) throws IOException {
        try {
            MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, document);
        } catch (JsonMappingException e) {
            // Jackson wraps whatever the writer throws, but a closed pipe and Ctrl-C are no faults of the document.
            if (e.getCause() instanceof RuntimeException own) {
                throw own;
            }
            throw e;
        }
        out.write('\n');
    }

    /** The stored summary of each session of an export. */
    public static List<Summary> read(Dataset dataset) {
        List<Summary> summaries = new ArrayList<>();
        Path place = dataset.root();
        try {
            for (Path file : dataset.summaries()) {
                place = file;
                JsonNode tree = MAPPER.readTree(file.toFile());
                Dataset.checkVersion(file, tree.path("format_version").asInt());
                if (!tree.path("sessions").has(0)
                        || !Stream.of("totals", "connections", "actors", "warnings")
                                .allMatch(tree::has)) {
                    throw new DataAccessException(file + ": this is not a session's summary; export the capture again");
                }
                summaries.add(MAPPER.treeToValue(tree, Summary.class));
            }
        } catch (JsonProcessingException e) {
            throw new DataAccessException(
                    e instanceof InvalidFormatException unknown
                                    && unknown.getTargetType().isEnum()
                            ? place + ": it holds '" + unknown.getValue()
                                    + "', which this unbunch does not know; use a newer one"
                            : place + ": the stored summary is damaged; export the capture again");
        } catch (IOException e) {
            throw new DataAccessException(place, e);
        }
        if (summaries.isEmpty()) {
            throw new DataAccessException(
                    dataset.root() + ": its " + Dataset.SUMMARIES + " folder is missing; query still reads the tables");
        }
        return summaries;
    }

    private static final class ProfileWriter extends JsonSerializer<Profile> {
        @Override
        public void serialize(Profile profile, JsonGenerator json, SerializerProvider provider) throws IOException {
            json.writeRawValue(ProfileJson.write(profile));
        }
    }

    private static final class ProfileReader extends JsonDeserializer<Profile> {
        @Override
        public Profile deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return ProfileJson.read(context.readTree(parser).toString().getBytes(UTF_8));
        }
    }

    private static final class CounterWriter extends JsonSerializer<Counter> {
        @Override
        public void serialize(Counter counter, JsonGenerator json, SerializerProvider provider) throws IOException {
            json.writeFieldName(counter.key());
        }
    }

    private static final class CounterReader extends KeyDeserializer {
        @Override
        public Object deserializeKey(String key, DeserializationContext context) throws IOException {
            return Stream.of(Counter.values())
                    .filter(counter -> counter.key().equals(key))
                    .findAny()
                    .orElseThrow(() -> new IOException("it counts " + key + ", which needs a newer unbunch"));
        }
    }
}

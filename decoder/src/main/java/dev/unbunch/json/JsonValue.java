package dev.unbunch.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A value of a typed JSON file. It accepts what editors and people add: a byte order mark, UTF-16, comments and
 * trailing commas. A key that stands twice is refused, since either choice would be a guess.
 */
public final class JsonValue {
    private static final int MAX_NAME = 200;

    private final String name;
    private final int line;
    private final JsonToken token;
    private final String text;
    private final Map<String, JsonValue> members = new LinkedHashMap<>();
    private final List<JsonValue> items = new ArrayList<>();

    private JsonValue(String name, JsonParser parser) throws IOException {
        this.name = name;
        line = parser.currentTokenLocation().getLineNr();
        token = parser.currentToken();
        text = parser.getText();
        if (token == JsonToken.START_OBJECT) {
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                JsonValue member = new JsonValue("\"" + key + "\"", parser);
                if (members.put(key, member) != null) {
                    throw member.error("is given twice");
                }
            }
        } else if (token == JsonToken.START_ARRAY) {
            // Built once, and short: a long key would otherwise be copied for every item.
            String item = "an item of " + name.substring(0, Math.min(name.length(), MAX_NAME));
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(new JsonValue(item, parser));
            }
        }
    }

    public static JsonValue parse(byte[] file) throws JsonFileException {
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .build();
        try (JsonParser parser = factory.createParser(file)) {
            if (parser.nextToken() == null) {
                throw new JsonFileException(1, "the file is empty");
            }
            JsonValue root = new JsonValue("the file", parser);
            if (parser.nextToken() != null) {
                throw new JsonFileException(parser.currentLocation().getLineNr(), "more follows the closing bracket");
            }
            return root;
        } catch (JsonFileException e) {
            throw e;
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation();
            String reason = e.getOriginalMessage().replaceFirst("(?s)\\s*\\((start marker|for \\w+ starting) at.*", "");
            // The parser's advice names its own settings, which a user cannot change.
            reason = reason.replaceFirst(": enable `\\S+` to allow", "");
            // A key file that was given by mistake must not be quoted.
            throw new JsonFileException(
                    place == null ? 1 : place.getLineNr(),
                    "not JSON: " + reason.replaceAll("('\\w{6})\\w{6,}", "$1..."));
        } catch (IOException e) {
            throw new JsonFileException(1, "not UTF-8 or UTF-16 text");
        }
    }

    /** The members of an object in file order, without those that are null. */
    public Map<String, JsonValue> members() throws JsonFileException {
        expect(token == JsonToken.START_OBJECT, "an object in { }");
        Map<String, JsonValue> present = new LinkedHashMap<>(members);
        present.values().removeIf(member -> member.token == JsonToken.VALUE_NULL);
        return present;
    }

    /** The members of an object that may hold only the given keys, so that a mistyped one is not ignored. */
    public Map<String, JsonValue> members(List<String> known) throws JsonFileException {
        Map<String, JsonValue> present = members();
        for (Map.Entry<String, JsonValue> member : present.entrySet()) {
            if (!known.contains(member.getKey())) {
                throw member.getValue().error("is not a known key; use " + String.join(", ", known));
            }
        }
        return present;
    }

    public JsonValue required(String key) throws JsonFileException {
        JsonValue member = members().get(key);
        if (member == null) {
            throw error("needs \"" + key + "\"");
        }
        return member;
    }

    public List<JsonValue> items() throws JsonFileException {
        expect(token == JsonToken.START_ARRAY, "a list in [ ]");
        return items;
    }

    /** A string, or a number as it was typed: {@code 5.0} stays {@code 5.0}. */
    public String text() throws JsonFileException {
        expect(token == JsonToken.VALUE_STRING || token.isNumeric(), "text");
        return text;
    }

    public int integer(int min, int max) throws JsonFileException {
        String wanted = "a whole number from " + min + " to " + max;
        expect(text.matches("-?\\d{1,10}(\\.0+)?"), wanted);
        long value = (long) Double.parseDouble(text);
        expect(value >= min && value <= max, wanted);
        return (int) value;
    }

    /** A number that is not negative. */
    public double amount() throws JsonFileException {
        expect(text.strip().matches("\\d{1,15}(\\.\\d+)?([eE][-+]?\\d{1,2})?"), "a number, 0 or more");
        return Double.parseDouble(text);
    }

    /** Refuses a file whose {@code format} is one that this release does not know. */
    public void checkFormat(int newest) throws JsonFileException {
        JsonValue format = members().get("format");
        if (format != null && format.integer(1, Integer.MAX_VALUE) > newest) {
            throw format.error("is " + format.text + ", which needs a newer unbunch; this one reads " + newest);
        }
    }

    public boolean bool() throws JsonFileException {
        expect(token.isBoolean(), "true or false");
        return token == JsonToken.VALUE_TRUE;
    }

    /** The choice whose key this value is. */
    public <T> T oneOf(List<T> choices, Function<T, String> key) throws JsonFileException {
        for (T choice : choices) {
            if (key.apply(choice).equalsIgnoreCase(text.strip())) {
                return choice;
            }
        }
        throw mismatch("one of " + choices.stream().map(key).collect(Collectors.joining(", ")));
    }

    /** An error at this value's line. {@code predicate} continues a sentence that starts with the value's name. */
    public JsonFileException error(String predicate) {
        return new JsonFileException(line, name + " " + predicate);
    }

    private void expect(boolean holds, String wanted) throws JsonFileException {
        if (!holds) {
            throw mismatch(wanted);
        }
    }

    private JsonFileException mismatch(String wanted) {
        return error("must be " + wanted + ", not " + (token == JsonToken.VALUE_STRING ? '"' + text + '"' : text));
    }
}

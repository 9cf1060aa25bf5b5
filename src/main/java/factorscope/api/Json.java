package factorscope.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import factorscope.model.ModelError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Reads and writes JSON as plain Java values: Map, List, String, Double, Boolean and null. Arrays
 * of numbers can be written too. NaN is written as null, and an infinity as 1e999, which reads back
 * as one.
 */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private Json() {}

  /**
   * An object whose fields are made only as they are written, so that a large one is never held.
   */
  @FunctionalInterface
  public interface Streamed {
    void forEach(BiConsumer<String, Object> field);
  }

  /** From names and values in turn. */
  public static Map<String, Object> object(Object... namesAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      object.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return object;
  }

  public static Object read(String text) {
    char[] characters = text.toCharArray();
    try (JsonParser parser = FACTORY.createParser(characters, 0, characters.length)) {
      return read(parser, parser.nextToken());
    } catch (IOException malformed) {
      throw new ModelError(
          null,
          "The options could not be read as JSON, or go past the limit of 1,000 levels of nesting.");
    }
  }

  private static Object read(JsonParser parser, JsonToken token) throws IOException {
    if (token == JsonToken.START_OBJECT) {
      Map<String, Object> object = new LinkedHashMap<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        object.put(parser.currentName(), read(parser, parser.nextToken()));
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY) {
      List<Object> list = new ArrayList<>();
      for (JsonToken next = parser.nextToken();
          next != JsonToken.END_ARRAY;
          next = parser.nextToken()) {
        list.add(read(parser, next));
      }
      return list;
    }
    if (token == null || token == JsonToken.VALUE_NULL) {
      return null;
    }
    if (token.isBoolean()) {
      return token == JsonToken.VALUE_TRUE;
    }
    return token.isNumeric() ? (Object) Double.parseDouble(parser.getText()) : parser.getText();
  }

  public static String write(Object value) {
    Pieces text = new Pieces();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(out, value);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.text();
  }

  private static void write(JsonGenerator out, Object value) throws IOException {
    // The commonest come first, and a class before an interface, which is slow to test for in a
    // browser.
    if (value instanceof Double number) {
      write(out, number.doubleValue());
    } else if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof LinkedHashMap<?, ?> object) {
      writeObject(out, object);
    } else if (value instanceof double[]) {
      writeArray(out, value);
    } else if (value instanceof Integer whole) {
      out.writeNumber(whole);
    } else if (value instanceof Number number) {
      write(out, number.doubleValue());
    } else if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else if (value instanceof Map<?, ?> object) {
      writeObject(out, object);
    } else if (value instanceof Streamed object) {
      out.writeStartObject();
      object.forEach((name, field) -> writeField(out, name, field));
      out.writeEndObject();
    } else if (value == null) {
      out.writeNull();
    } else {
      writeArray(out, value);
    }
  }

  private static void writeObject(JsonGenerator out, Map<?, ?> object) throws IOException {
    out.writeStartObject();
    for (Map.Entry<?, ?> entry : object.entrySet()) {
      writeField(out, (String) entry.getKey(), entry.getValue());
    }
    out.writeEndObject();
  }

  private static void writeField(JsonGenerator out, String name, Object value) {
    try {
      out.writeFieldName(name);
      write(out, value);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static void writeArray(JsonGenerator out, Object array) throws IOException {
    out.writeStartArray();
    if (array instanceof double[] numbers) {
      for (double number : numbers) {
        write(out, number);
      }
    } else if (array instanceof int[] wholes) {
      for (int whole : wholes) {
        out.writeNumber(whole);
      }
    } else {
      for (Object item : (List<?>) array) {
        write(out, item);
      }
    }
    out.writeEndArray();
  }

  private static void write(JsonGenerator out, double number) throws IOException {
    out.writeNumber(
        Double.isFinite(number)
            ? Double.toString(number)
            : Double.isNaN(number) ? "null" : number > 0 ? "1e999" : "-1e999");
  }

  /** A field of an object that was read, which may be missing. */
  public static int whole(Map<String, Object> object, String name, int otherwise) {
    return object.get(name) instanceof Double number ? number.intValue() : otherwise;
  }
}

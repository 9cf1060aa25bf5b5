package factorscope.language;

import java.util.Map;

/**
 * What a caller adds to a model's text. Values are as in JSON: Double, String, Boolean, List, null.
 * Data may also be {@link Packed}.
 *
 * @param settings these override the {@code infer} line, by the same names, with "method" among
 *     them. "groups" is text that takes the place of the line's groups in the source
 */
public record Options(
    Map<String, Object> settings, Map<String, Object> data, Map<String, Object> evidence) {
  public static final Options NONE = new Options(Map.of(), Map.of(), Map.of());

  public static Options of(Map<String, Object> settings) {
    return new Options(settings, Map.of(), Map.of());
  }
}

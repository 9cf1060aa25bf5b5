package factorscope.editing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import factorscope.language.Parser;
import factorscope.language.TextEdit;
import factorscope.language.Vocabulary;
import factorscope.model.ModelError;
import factorscope.testing.Case;
import factorscope.testing.Seeds;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Completion, help and fixes. In the tables `;` is a line break and `@` is the cursor. */
class EditorHelpTest {
  private static Map<?, ?> ask(String action, String marked) {
    return (Map<?, ?>)
        Bench.value(
            "action",
            action,
            "source",
            marked.replace("@", "").replace(';', '\n'),
            "offset",
            marked.indexOf('@'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '$',
      textBlock =
          """
 x ~ No@ | Normal( | x
 x ~ Normal(0, @ | sd= | mean=
 x ~ Gamma(rate=1,;  @ | shape= | rate=
 y ~ Normal(sl@;slope ~ Normal(0, 1 | slope | var
 const c = 1;for i in 1..3 { ob@ | $observe $ | c
 var a[1..2] in {"x y", z};var b in {u, v};observe a[1] = "x@ | "x y" | u
 data y = [1];factor 2 * @ | exp( | Normal(
 var x in @ | positive | exp(
 infer @ | meanfield | exp(
 infer bp damping=0 @ | sweeps= | damping=
 infer bp schedule=@ | residual | bp
 var w in real;const c = 1;infer meanfield q(@ | w | c
 """)
  void offersWhatFitsThePlace(String text, String offered, String withheld) {
    List<?> options =
        ((List<?>) ask("complete", text).get("options"))
            .stream().map(option -> ((Map<?, ?>) option).get("apply")).toList();
    assertTrue(options.contains(offered), options.toString());
    assertFalse(options.contains(withheld), options.toString());
  }

  @Test
  void isSilentInCommentsAndNumbers() {
    assertEquals(List.of(), ask("complete", "x ~ Normal(0, 1) # a@").get("options"));
    assertEquals(List.of(), ask("complete", "const c = 1e@").get("options"));
    assertNull(ask("help", "const c = 1@2"));
  }

  @Test
  void knowsEveryDistributionsArguments() {
    for (String name : Vocabulary.distributions()) {
      assertFalse(Vocabulary.argumentsOf(name).isEmpty(), name);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
 x ~ Nor@mal(0, | A Gaussian
 const sd = 2;x ~ Normal(0, s@d=sd) | The standard deviation
 const sd = 2;x ~ Normal(0, sd=s@d) | A constant, from line 1
 var a in {u, v};observe a = @v | A state, from line 1
 infer b@p | Sum-product
 """)
  void explainsTheWordUnderThePointer(String text, String start) {
    String help = (String) ask("help", text).get("text");
    assertTrue(help.startsWith(start), help);
  }

  /**
   * Fixes are found by phrases of the messages. There is a row for each phrase, so a rewording
   * fails here.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '$',
      textBlock =
          """
 x ~ Normol(0, 1) | 0 | x ~ Normal(0, 1)
 var "a bc" in real;y = abc | 0 | var "a bc" in real;y = "a bc"
 x ~ Normal(0, (2)) | 1 | x ~ Normal(0, sd=(2))
 x ~ Normal(0, sd=2 # wide;observe x > 0 | 0 | x ~ Normal(0, sd=2) # wide;observe x > 0
 const T = [[1, 2],;  [3, 4];var a in real | 0 | const T = [[1, 2],;  [3, 4]];var a in real
 for i in 1..2 {;  x[i] ~ Normal(0, 1);const c = 1 | 0 | for i in 1..2 {;  x[i] ~ Normal(0, 1);};const c = 1
 for i in 1..2 { x[i] ~ Normal(0, 1 } | 0 | for i in 1..2 { x[i] ~ Normal(0, 1) }
 var "a b in real | 0 | var "a b" in real
 var a, b in {0, 1};factor a&&b | 0 | var a, b in {0, 1};factor a and b
 var a in {0, 1};factor a = 1 | 0 | var a in {0, 1};factor a == 1
 x ~ Normal(2**3, 1) | 0 | x ~ Normal(2^3, 1)
 x ~ Normal(centre, 1) | 0 | const centre = 1;x ~ Normal(centre, 1)
 x ~ Cauchy(0, 1) | 0 | x ~ Normal(0, 1)
 x ~ Normal(0, width=2) | 1 | x ~ Normal(0, variance=2)
 x ~ Normal(0, 1);infer bp inertia=0.5 | 1 | x ~ Normal(0, 1);infer bp damping=0.5
 var a in {low, high};observe a = medium | 1 | var a in {low, high};observe a = high
 x ~ Gamma(shape=2, 3) | 0 | x ~ Gamma(shape=2, rate=3)
 var 'a b' in real | 0 | var "a b" in real
 x ~ Normal(2², 1) | 0 | x ~ Normal(2^2, 1)
 x ~ Normal(0, 1);infer loopy | 0 | x ~ Normal(0, 1);infer bp
 """)
  void fixesMendTheText(String broken, int choice, String mended) {
    String source = broken.replace(';', '\n');
    Map<?, ?> error = (Map<?, ?>) Bench.reply("action", "sketch", "source", source).get("error");
    Map<?, ?> fix = (Map<?, ?>) ((List<?>) error.get("fixes")).get(choice);
    String fixed =
        new TextEdit(
                ((Double) fix.get("from")).intValue(),
                ((Double) fix.get("to")).intValue(),
                (String) fix.get("insert"))
            .applyTo(source);
    assertEquals(mended.replace(';', '\n'), fixed);
    assertNotNull(Bench.value("action", "sketch", "source", fixed));
  }

  @Test
  void aSemicolonIsOfferedANewLine() {
    String source = "var a in real; var b in real";
    ModelError refusal = assertThrows(ModelError.class, () -> Parser.parse(source));
    assertEquals(
        "var a in real\nvar b in real", Fixes.of(source, refusal).get(0).edit().applyTo(source));
  }

  @Test
  void copesWithAnyHalfTypedText() {
    Random random = Seeds.random(1);
    List<Case> cases =
        Case.stored().stream()
            .filter(each -> each.source().length() > 1 && each.source().length() < 1500)
            .toList();
    for (int round = 0; round < 2000; round++) {
      String whole = cases.get(random.nextInt(cases.size())).source();
      int cut = random.nextInt(whole.length());
      String source =
          whole.substring(0, cut)
              + whole.substring(
                  Math.min(whole.length(), cut + 1 + random.nextInt(round % 2 == 0 ? 3 : 999)));
      assertTrue(new Completion(source, cut).from <= cut, source);
      Hover hover = Hover.at(source, cut);
      assertTrue(hover == null || (hover.from() <= cut && cut <= hover.to()), source);
      try {
        assertNotNull(Parser.parse(source));
      } catch (ModelError refusal) {
        for (Fixes.Fix fix : Fixes.of(source, refusal)) {
          assertNotEquals(source, fix.edit().applyTo(source));
        }
      }
    }
  }
}

package factorscope.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import factorscope.api.Json;
import factorscope.testing.Models;
import factorscope.testing.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
  private static final String MODEL = "data dose, response\n";

  private final Desk desk = new Desk();

  private Map<String, Object> preview(String source, String table) {
    return desk.value("action", "table", "source", source, "text", table);
  }

  /** With the columns that the preview proposes. */
  private String bound(String source, String table) {
    return bound(source, table, preview(source, table).get("wanted"));
  }

  private String bound(String source, String table, Object bindings) {
    return (String)
        desk.value(
                "action",
                "edit",
                "source",
                source,
                "edit",
                Json.object("kind", "data", "text", table, "bindings", bindings))
            .get("source");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        Samples.CSV,
        "\ufeffdose,response\r\n1.5,2.9\r\n-2,1204.25\r\n3.25,NA",
        "dose;response\r1,5;2,9\r-2;1.204,25\r3,25;#N/A\r",
        "sep=;\ndose;response\n1,5;2,9\n−2;1\u00a0204,25\n3,25;-\n",
        "Dose (mg)\t RESPONSE \tnote\n1.5\t2.9\ta, b\n-2\t1,204.25\t\n3.25\t\tsaid \"no\"\n",
        "\"dose\", \"response\"\n\"1,5\", \"2,9\"\n-2,\"1204,25\"\n\"3,25\"  ,\n",
        "Dose,\nYear,2024\n,\n,dose,response,\n,1.5,2.9,\n\n,-2,1204.25,\n,3.25,,\n,,,\n",
        "id,response,dose\n\"a\nb\",2.9,1.5\nc,1204.25,-2\nd,nan,3.25\nTotal,1207.15,2.75\nSource: the lab\n",
        "\"dose\" \"response\"\n\"1\" 1.5 2.9\n\"2\"  -2   1204.25\n\"3\" 3.25 NA\n",
        "# exported\ndose|response\n1.5|2.9\n# page 2\ndose|response\n-2|1204.25\n3.25|\n"
      })
  void aTableAsPeopleSaveItReadsAsACleanOne(String table) {
    assertEquals(
        "data dose = [1.5, -2, 3.25], response = [2.9, 1204.25, NA]\n", bound(MODEL, table));
  }

  @ParameterizedTest
  @ValueSource(strings = {"y\n1,5\n\"\"\n\n2\n", "First run\n\nY\n1.5\nNA\n2", "y;\n1,5;\nNA;\n2;"})
  void oneColumnNeedsNoSeparator(String table) {
    assertEquals("data y = [1.5, NA, 2]", bound("data y", table));
  }

  @Test
  void numberedColumnsFormAMatrixInTheirOrder() {
    assertEquals(
        "data X = [[3, 2, 1], [7, 6, 5]] # inputs\ndata x = [4, 8], z = (1)",
        bound("data X = ([[0]]) # inputs\ndata x, z = (1)", "X10,X_2,X1,x\n1,2,3,4\n5,6,7,8"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "data X | x1;X2;z | data X = [[1, 2]]",
        "data X | X2;x_1;z | data X = [[2, 1]]",
        "data X | X1;x1;X2 | data X = [[1, 3]]",
        "data X, x | x1;X2;X3 | data X = [[2, 3]], x = [1]"
      })
  void headingsInMixedCaseFormOneMatrix(String source, String header, String expected) {
    assertEquals(expected, bound(source, header + "\n1;2;3"));
  }

  @Test
  void aNewNameGetsALine() {
    assertEquals(
        "# Title\r\ndata \"my y\" = [2, 4]\r\nm ~ Normal(0, 1)\r\n",
        bound(
            "# Title\r\nm ~ Normal(0, 1)\r\n",
            "1\t2\n3\t4",
            List.of(Json.object("name", "my y", "columns", List.of(1)))));
  }

  @Test
  void thePreviewSaysWhatWasAssumed() {
    assertEquals(
        Values.throughJson(
            Json.object(
                "columns",
                List.of(
                    Json.object(
                        "name",
                        "Dose",
                        "sample",
                        List.of("1.5", "NA"),
                        "missing",
                        1,
                        "problem",
                        null),
                    Json.object(
                        "name",
                        "site",
                        "sample",
                        List.of("2", "east"),
                        "missing",
                        0,
                        "problem",
                        "Line 4 of the table has `east` in the column `site`, which is not a number. Write a number, or leave the cell empty.")),
                "rows",
                2,
                "notes",
                List.of(
                    "The header is on line 2. What is above it was skipped.",
                    "Commas in numbers were read as decimal marks."),
                "wanted",
                List.of(
                    Json.object("name", "dose", "columns", List.of(0)),
                    Json.object("name", "response", "columns", List.of())))),
        preview(MODEL, "Trial\nDose;site\n1,5;2\n;east\n"));
  }

  @Test
  void theOptionGivesWhatTheTextWould() {
    String model =
        "w ~ Normal(0, 1)\nfor n in 1..len(dose) { response[n] ~ Normal(w * dose[n], 1) }";
    assertEquals(
        Models.solve(bound(MODEL + model, Samples.CSV)).marginals(),
        Models.solve(MODEL + model, "csv", Samples.CSV).marginals());
  }

  @Test
  void longColumnsAreWrappedAndStillRead() {
    String source =
        bound(
            "data X, y\nm ~ Normal(sum(X) + sum(y), 1)", "X1,X2,y\n" + "0.25,0.5,1\n".repeat(400));
    assertTrue(source.lines().allMatch(line -> line.length() <= 100));
    assertEquals(700, Models.solve(source).mean("m"), 1e-9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "dose,response/1,2/3,high|Line 3 of the table has `high` in the column `response`",
        "dose,response/1,\"1,500\"|could mark decimals or thousands",
        "dose;response/1.5;1/2,5;1|other cells there have a decimal point",
        "dose,response/1,5,2/3,5,4|Line 2 of the table has 3 cells",
        "dose,response,note/1,2,\"a/3,4,b|Line 2 of the table has a quote that is never closed",
        "dose,response,note/1,2,\"a/3,4,\"b\"|Line 2 of the table has a quote that is never closed",
        "dose,effect/1,2|no column for `response`. It has `dose` and `effect`",
        "dose,response,response/1,2,3|Several columns",
        "dose,response|no rows"
      })
  void aFaultIsNamed(String table, String cause) {
    String message =
        Models.refusal(MODEL + "m ~ Normal(0, 1)", "csv", table.replace('/', '\n')).getMessage();
    assertTrue(message.contains(cause), message);
  }
}

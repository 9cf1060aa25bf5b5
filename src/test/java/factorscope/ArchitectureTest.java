package factorscope;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Packages depend on each other in one direction only. */
class ArchitectureTest {
  private static final Map<String, List<String>> MAY_USE =
      Map.ofEntries(
          Map.entry("math", List.of()),
          Map.entry("model", List.of("math")),
          Map.entry("family", List.of("math")),
          Map.entry("language", List.of("model", "math")),
          Map.entry("editing", List.of("language", "model", "math")),
          Map.entry("formats", List.of("editing", "language", "model", "math")),
          Map.entry("graph", List.of("model", "family", "math")),
          Map.entry("infer", List.of("graph", "family", "model", "math")),
          Map.entry("truth", List.of("infer", "graph", "family", "model", "math")),
          Map.entry("timeline", List.of("infer", "model")),
          Map.entry("explain", List.of("infer", "graph", "family", "model", "math")),
          Map.entry(
              "practice",
              List.of(
                  "explain", "timeline", "infer", "graph", "language", "family", "model", "math")),
          Map.entry(
              "api",
              List.of(
                  "practice",
                  "formats",
                  "editing",
                  "explain",
                  "timeline",
                  "truth",
                  "infer",
                  "graph",
                  "language",
                  "family",
                  "model",
                  "math")),
          Map.entry("cli", List.of("api", "practice", "formats", "language", "model", "math")),
          Map.entry("browser", List.of("api")));

  private static final JavaClasses ENGINE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("factorscope");

  static Set<String> packages() {
    return new TreeSet<>(MAY_USE.keySet());
  }

  @ParameterizedTest
  @MethodSource("packages")
  void usesOnlyWhatItMay(String name) {
    Stream<String> forbidden =
        packages().stream()
            .filter(other -> !other.equals(name) && !MAY_USE.get(name).contains(other));
    noClasses()
        .that()
        .resideInAnyPackage(patterns(Stream.of(name)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(patterns(forbidden))
        .check(ENGINE);
  }

  @Test
  void everyPackageHasARule() {
    classes().should().resideInAnyPackage(patterns(packages().stream())).check(ENGINE);
  }

  @Test
  void onlyTheBrowserPackageKnowsOfTeaVm() {
    noClasses()
        .that()
        .resideOutsideOfPackage("factorscope.browser..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.teavm..")
        .check(ENGINE);
  }

  private static String[] patterns(Stream<String> names) {
    return names.map(name -> "factorscope." + name + "..").toArray(String[]::new);
  }
}

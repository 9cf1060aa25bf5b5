package factorscope.editing;

import factorscope.language.Parser;
import factorscope.language.TextEdit;
import factorscope.language.Token;
import factorscope.language.Vocabulary;
import factorscope.model.GroupText;
import factorscope.model.ModelError;
import factorscope.model.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the advice in a refusal into edits, so that every message which offers a spelling can be
 * applied.
 */
public final class Fixes {
  private static final int MOST_CHOICES = 6;
  private static final int MOST_LINES_TRIED = 30;
  private static final String SINGLE_QUOTES = "'‘’";

  /** The label may hold model text in backticks. */
  public record Fix(String label, TextEdit edit) {}

  private final List<Fix> fixes = new ArrayList<>();
  private final String source;
  private final String message;
  private final Span span;

  private Fixes(String source, ModelError refusal) {
    this.source = source;
    message = refusal.getMessage();
    span = refusal.span();
  }

  public static List<Fix> of(String source, ModelError refusal) {
    Fixes found = new Fixes(source, refusal);
    if (refusal.span() != null && refusal.span().end() <= source.length()) {
      found.gather();
    }
    return found.fixes;
  }

  private void gather() {
    String typed = source.substring(span.start(), span.end());
    if (message.contains("Did you mean ")) {
      respell("Did you mean ");
    } else if (message.startsWith("Say which ")) {
      nameArgument();
    } else if (message.contains("needs a closing `")) {
      close(quoted("needs a closing ").get(0));
    } else if (message.startsWith("Expected an operator, a comma or ")
        && List.of("}", ")", "]").contains(typed)) {
      String closer = quoted("a comma or ").get(0);
      int at =
          typed.equals("}")
              ? source.substring(0, span.start()).stripTrailing().length()
              : span.start();
      add("Add " + ModelError.quote(closer), at, at, closer);
    } else if (message.contains(" is not part of the language.")) {
      replaceSign(typed);
    } else if (message.contains("`==`") && typed.equals("=")) {
      write(span.start(), span.end(), "==");
    } else if (message.contains("A power is written")
        && source.startsWith("**", span.start() - 1)) {
      write(span.start() - 1, span.end(), "^");
    } else if (message.contains(" is not defined. Define it first")) {
      int line = Syntax.lineStart(source, span.start());
      for (String statement :
          List.of(
              "const " + typed + " = 1",
              typed + " ~ Normal(0, variance=1)",
              "var " + typed + " in {0, 1}")) {
        add("Add " + ModelError.quote(statement), line, line, statement + Syntax.newline(source));
      }
    } else if (message.contains(" is not a ")
        || message.contains(" is not an ")
        || message.contains(" has no argument ")) {
      for (String phrase : List.of("It takes ", "There are ", "Choose ", "which can be ")) {
        respell(phrase);
      }
    }
  }

  private List<String> quoted(String phrase) {
    return Vocabulary.quotedAfter(message, phrase);
  }

  private void respell(String phrase) {
    List<String> words = quoted(phrase);
    for (String word : words.subList(0, Math.min(MOST_CHOICES, words.size()))) {
      if (!word.isEmpty() && !word.endsWith("…")) {
        write(
            span.start(),
            span.end(),
            Double.isNaN(Pasted.plainNumber(word)) ? GroupText.typed(word) : word);
      }
    }
  }

  private void nameArgument() {
    int at = source.lastIndexOf(',', span.start()) + 1;
    while (source.startsWith(" ", at)) {
      at++;
    }
    for (String offer : quoted(": write ")) {
      if (offer.contains("=")) {
        add("Write " + ModelError.quote(offer), at, at, offer.substring(0, offer.indexOf('=') + 1));
      }
    }
  }

  private void replaceSign(String sign) {
    int end = source.startsWith(sign, span.end()) ? span.end() + sign.length() : span.end();
    if (sign.equals(";")) {
      add(
          "Start a new line",
          span.start(),
          source.startsWith(" ", end) ? end + 1 : end,
          end == Syntax.lineEnd(source, end) ? "" : Syntax.newline(source));
    } else if (SINGLE_QUOTES.contains(sign)) {
      requote();
    } else if (sign.equals("²") || sign.equals("³")) {
      write(span.start(), span.end(), sign.equals("²") ? "^2" : "^3");
    } else if (!quoted("Write ").isEmpty() && !quoted("Write ").get(0).contains("…")) {
      String word = quoted("Write ").get(0);
      boolean spaced = Character.isLetter(word.charAt(0));
      String lead =
          spaced && span.start() > 0 && !source.startsWith(" ", span.start() - 1) ? " " : "";
      add(
          "Write " + ModelError.quote(word),
          span.start(),
          end,
          lead + word + (spaced && !source.startsWith(" ", end) ? " " : ""));
    }
  }

  /**
   * A bracket closes at the first end of a line that makes the text parse, and a block where its
   * indentation ends.
   */
  private void close(String closer) {
    String label = "Add " + ModelError.quote(closer);
    int line = Syntax.lineStart(source, span.start());
    if (closer.equals("\"")) {
      int end = span.start() + 1;
      while (end < span.end()
          && "~=,()[]{}#".indexOf(source.charAt(end)) < 0
          && !source.startsWith(" in ", end)) {
        end++;
      }
      end = source.substring(0, end).stripTrailing().length();
      add(label, end, end, closer);
    } else if (closer.equals("}") && codeEnd(line) == span.end()) {
      int last = line;
      for (int next = Syntax.nextLine(source, line);
          next < source.length() && indent(next) > indent(line);
          next = Syntax.nextLine(source, next)) {
        last = next;
      }
      add(
          label,
          Syntax.lineEnd(source, last),
          Syntax.lineEnd(source, last),
          Syntax.newline(source) + " ".repeat(indent(line)) + closer);
    } else {
      int at = codeEnd(line);
      for (int tried = 0;
          tried < MOST_LINES_TRIED && line < source.length();
          tried++, line = Syntax.nextLine(source, line)) {
        if (parses(new TextEdit(codeEnd(line), codeEnd(line), closer))) {
          at = codeEnd(line);
          break;
        }
      }
      add(label, at, at, closer.equals("}") && source.startsWith(" ", span.end()) ? " }" : closer);
    }
  }

  private void requote() {
    for (int end = span.end(); end < Syntax.lineEnd(source, span.start()); end++) {
      if (SINGLE_QUOTES.indexOf(source.charAt(end)) >= 0) {
        write(span.start(), end + 1, "\"" + source.substring(span.end(), end) + "\"");
        return;
      }
    }
  }

  private boolean parses(TextEdit edit) {
    try {
      return Parser.parse(edit.applyTo(source)) != null;
    } catch (ModelError stillWrong) {
      return false;
    }
  }

  private int codeEnd(int lineStart) {
    List<Token> tokens = Skim.tokensOf(source, lineStart, 0);
    return tokens.isEmpty() ? lineStart : tokens.get(tokens.size() - 1).span().end();
  }

  private int indent(int lineStart) {
    return Syntax.indentation(source, lineStart).length();
  }

  private void write(int from, int to, String text) {
    add("Write " + ModelError.quote(text), from, to, text);
  }

  private void add(String label, int from, int to, String insert) {
    fixes.add(new Fix(label, new TextEdit(from, to, insert)));
  }
}

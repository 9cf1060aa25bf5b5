package factorscope.practice;

import java.util.List;

/**
 * What is made of a prediction.
 *
 * @param mistake the one that reproduces it, or null
 * @param sentence names that mistake, or says why the prediction is no answer to this step; else
 *     null
 * @param wrongFields null where it is no answer
 */
public record Verdict(Mistake mistake, String sentence, List<String> wrongFields) {
  public boolean isCorrect() {
    return wrongFields != null && wrongFields.isEmpty();
  }
}

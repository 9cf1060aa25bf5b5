package factorscope.language;

import factorscope.distribution.Distributions;
import factorscope.language.lines.InferLine;
import factorscope.language.loop.LoopColumns;
import factorscope.language.syntax.NearMiss;
import factorscope.language.syntax.Parser;
import factorscope.language.syntax.Statement;
import factorscope.language.syntax.WholeNames;
import factorscope.language.value.ArrayValue;
import factorscope.language.value.Budget;
import factorscope.language.value.Cases;
import factorscope.language.value.Evaluator;
import factorscope.language.value.Evidence;
import factorscope.language.value.Namespace;
import factorscope.language.value.Scope;
import factorscope.language.value.Scope.Role;
import factorscope.language.value.Supplied;
import factorscope.language.value.Value;
import factorscope.math.text.Numerals;
import factorscope.model.Expr;
import factorscope.model.Factors;
import factorscope.model.Fix;
import factorscope.model.MethodInfo;
import factorscope.model.Model;
import factorscope.model.ModelError;
import factorscope.model.Origin;
import factorscope.model.Parameter;
import factorscope.model.Settings;
import factorscope.model.Span;
import factorscope.model.Variables;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Reads a model's text: runs its statements in order to make the {@link Model}. */
public final class ModelReader {
  /** Stands between the reader and each statement, which it runs by calling back. */
  interface Supervisor {
    void supervise(Statement statement, Runnable run);
  }

  private final String source;
  private final Statement.Infer infer;
  private final Options options;
  private final Variables variables = new Variables();
  private final Factors factors = new Factors();
  private final Factors proposals = new Factors();
  private final Budget budget = new Budget(variables, factors);
  private final Set<String> dataNames = new LinkedHashSet<>();
  private final Map<String, Parameter> parameters = new LinkedHashMap<>();
  private final List<Statement> statements;
  private final IdentityHashMap<Statement.Loop, LoopReader> loops = new IdentityHashMap<>();
  private Set<String> wholeNames;
  private Supervisor supervisor;
  private final Scope scope;
  private final Evaluator evaluator;
  private final DeclarationReader declarations;
  private final FactorReader factorReader;
  private final StartReader starts;

  ModelReader(String source, Parser.Program program, Options options) {
    this.source = source;
    infer = program.infer();
    this.options = options;
    statements = program.statements();
    scope = new Scope(program);
    evaluator = new Evaluator(source, scope, budget);
    Namespace names = new Namespace(scope, evaluator, variables, budget);

    declarations = new DeclarationReader(scope, evaluator, names, variables, budget);
    factorReader = new FactorReader(evaluator, names, budget, variables, factors);
    starts = new StartReader(evaluator, variables, factors);
  }

  /** For a model that is not to be run: the names on its {@code infer} line are not checked. */
  public static Model read(String source, Options options) {
    return read(source, options, List.of());
  }

  public static Model read(String source, Options options, List<MethodInfo> methods) {
    Model model = readEvenIfEmpty(source, options, methods);
    if (model.variables().count() == 0) {
      throw new ModelError(
          null,
          "The model has no variables yet. Try `x ~ Normal(0, variance=1)` or `var coin in {heads, tails}`.");
    }
    return model;
  }

  /** The variable that each expression stands for, or -1, at the moment when a factor is made. */
  public static int[] resolve(String source, int factor, List<Expr> sites) {
    ModelReader reader =
        new ModelReader(source, Parser.parse(source, Distributions.NAMES), Options.NONE);
    int[] found = new int[sites.size()];
    reader.supervisor =
        (statement, run) -> {
          run.run();
          if (reader.supervisor != null && reader.factors.count() > factor) {
            reader.supervisor = null;
            for (int i = 0; i < found.length; i++) {
              found[i] = reader.variableAt(sites.get(i));
            }
          }
        };
    reader.run(reader.statements);
    return found;
  }

  /** The lists of numbers that {@code const} and {@code data} name outside any block. */
  public static Map<String, double[]> listsIn(String source) {
    ModelReader reader =
        new ModelReader(source, Parser.parse(source, Distributions.NAMES), Options.NONE);
    Map<String, double[]> lists = new LinkedHashMap<>();
    for (Statement statement : reader.statements) {
      Expr.Name name =
          statement instanceof Statement.Data data
              ? data.name()
              : statement instanceof Statement.Constant constant ? constant.name() : null;
      double[] numbers = name == null ? null : reader.listNamedBy(statement, name);
      if (numbers != null) {
        lists.put(name.text(), numbers);
      }
    }
    return lists;
  }

  /** Null if it is anything else, or needs more than constants and data. */
  private double[] listNamedBy(Statement statement, Expr.Name name) {
    try {
      run(statement);
      if (!(evaluator.evaluate(name) instanceof ArrayValue array)) {
        return null;
      }
      double[] numbers = new double[array.size()];
      for (int i = 0; i < numbers.length; i++) {
        if (!(array.get(array.low() + i) instanceof Value.Num number)) {
          return null;
        }
        numbers[i] = number.value;
      }
      return numbers;
    } catch (ModelError needsMore) {
      return null;
    }
  }

  private int variableAt(Expr site) {
    try {
      return Namespace.variableOf(evaluator.evaluate(site));
    } catch (ModelError inBranchNotTaken) {
      return -1;
    }
  }

  /** The indices that an expression can stand for, as things are now. */
  int[] positions(Expr index) {
    Value value = evaluator.evaluate(index);
    Cases cases = new Cases(evaluator, variables, budget);
    cases.include(value);
    int[] positions = new int[cases.begin(0, index.span())];
    for (int i = 0; i < positions.length; i++, cases.next()) {
      Value each = cases.finish(value);
      positions[i] =
          each instanceof Value.State state
              ? state.position + 1
              : evaluator.operations.integer(each, index);
    }
    return positions;
  }

  public static Model readEvenIfEmpty(String source, Options options) {
    return readEvenIfEmpty(source, options, List.of());
  }

  public static Model readEvenIfEmpty(String typed, Options options, List<MethodInfo> methods) {
    Object groups = options.settings().get("groups");
    if (groups != null && !(groups instanceof String)) {
      throw new ModelError(null, "`groups` must be text, such as `q(a, b) q(c, d)`.");
    }
    String source =
        groups == null ? typed : InferLine.setGroups(typed, (String) groups).applyTo(typed);
    ModelReader reader =
        new ModelReader(source, Parser.parse(source, Distributions.NAMES), options);
    reader.run(reader.statements);
    return reader.finish(() -> source, methods);
  }

  /** A model whose variables and factors need no reading. Its text has no {@code infer} line. */
  public static Model of(
      BiConsumer<Variables, Factors> maker,
      Supplier<String> text,
      Options options,
      List<MethodInfo> methods) {
    ModelReader reader = new ModelReader("", Parser.parse(""), options);
    maker.accept(reader.variables, reader.factors);
    return reader.finish(text, methods);
  }

  Model readWith(Supervisor watching) {
    supervisor = watching;
    run(statements);
    return finish(() -> source, List.of());
  }

  private Model finish(Supplier<String> text, List<MethodInfo> methods) {
    for (String name : options.data().keySet()) {
      if (!dataNames.contains(name)) {
        String advice =
            NearMiss.suggest(
                name, dataNames, " Add the line " + ModelError.quote("data " + name) + ".");
        throw new ModelError(
            null,
            "Data was supplied for "
                + ModelError.quote(name)
                + ", which the model does not declare."
                + advice);
      }
    }
    Evidence.apply(variables, options.evidence());
    Settings settings = new SettingsReader(infer, options.settings(), methods, evaluator).read();
    int[] definitions = Ancestry.definitions(variables, factors);
    return new Model(
        text,
        variables,
        factors,
        definitions,
        Ancestry.order(variables, factors, definitions),
        starts.starts,
        proposals,
        new ArrayList<>(parameters.values()),
        settings);
  }

  private void run(List<Statement> block) {
    for (int i = 0; i < block.size(); i++) {
      Statement statement = block.get(i);
      if (supervisor == null) {
        run(statement);
      } else {
        supervisor.supervise(statement, () -> run(statement));
      }
    }
  }

  boolean isSupervised() {
    return supervisor != null;
  }

  void supervise(Statement statement, Runnable run) {
    supervisor.supervise(statement, run);
  }

  StatementRows rowsOf(Origin origin, LoopColumns columns) {
    return new StatementRows(origin, columns, factorReader, variables, factors, budget);
  }

  void run(Statement statement) {
    if (statement instanceof Statement.Factor factor) {
      requireFreshName(factor.origin());
      factorReader.factor(factor.origin());
    } else if (statement instanceof Statement.Draw draw) {
      factorReader.draw(draw.origin());
    } else if (statement instanceof Statement.Constant constant) {
      constant(constant);
    } else if (statement instanceof Statement.Definition definition) {
      factorReader.define(definition.origin());
    } else if (statement instanceof Statement.Observation observation) {
      factorReader.observe(observation.origin());
    } else if (statement instanceof Statement.Loop loop) {
      loop(loop);
    } else if (statement instanceof Statement.Branch branch) {
      int outer = scope.enterBlock();
      run(evaluator.number(branch.condition()) != 0 ? branch.chosen() : branch.otherwise());
      scope.leaveBlock(outer);
    } else if (statement instanceof Statement.Declaration declaration) {
      declarations.declare(declaration);
    } else if (statement instanceof Statement.Data data) {
      data(data);
    } else if (statement instanceof Statement.Directive start) {
      switch (start.verb()) {
        case INIT -> starts.read(start);
        case DO -> intervene(start);
        case PROPOSE -> factorReader.propose(start, proposals);
      }
    }
  }

  /**
   * `factor a = b` is far more often a comparison that lacks a sign than a factor named as a
   * variable is.
   */
  private void requireFreshName(Origin origin) {
    if (origin.name() != null && scope.find(origin.name()) != null) {
      Span name = origin.name().span();
      int sign = source.indexOf('=', name.end());
      throw evaluator
          .operations
          .fault(
              origin.name(),
              "already has a meaning, so it cannot name a factor. To compare, write `==`.")
          .offering(
              new Fix.Write(
                  new Span(name.line(), name.column() + sign - name.start(), sign, sign + 1),
                  "=="));
    }
  }

  private void intervene(Statement.Directive directive) {
    Value target = evaluator.evaluate(directive.target());
    int variable = Namespace.variableOf(target);
    if (variable < 0) {
      throw evaluator.operations.fault(
          directive.target(), "is not one variable, so `do` cannot set it.");
    }
    Value value = evaluator.evaluateAgainst(directive.value(), target, directive.target());
    if (value.isPending() || value.hasUnknowns() || value.rank() > 0) {
      throw evaluator.operations.fault(
          directive.value(), "must be one known value for `do` to set.");
    }
    for (int factor = 0; factor < factors.count(); factor++) {
      int[] members = factors.members(factor);
      if (members != null
          && members.length > 1
          && members[0] <= variable
          && variable <= members[members.length - 1]) {
        throw evaluator.operations.fault(
            directive.target(),
            "is drawn together with the other entries of its array, so it has no factor of its own to drop.");
      }
    }
    Evidence.observe(variables, variable, value, directive.valueSpan());
    variables.markAsIntervened(variable);
  }

  private void constant(Statement.Constant constant) {
    Value value = evaluator.evaluate(constant.value());
    if (holdsVariable(value)) {
      throw evaluator.operations.fault(
          constant.name(),
          "depends on a variable, so it is no constant. Remove the first word of the line to make it a deterministic variable.");
    }
    if (constant.bounds() != null) {
      double number = evaluator.number(constant.value());
      double low = evaluator.number(constant.bounds().low());
      double high = evaluator.number(constant.bounds().high());
      if (number < low || number > high) {
        throw evaluator.operations.fault(
            constant.name(),
            "is "
                + Numerals.typed(number)
                + ", outside its range from "
                + Numerals.typed(low)
                + " to "
                + Numerals.typed(high)
                + ".");
      }
      wholeNames = wholeNames != null ? wholeNames : WholeNames.in(statements);
      String name = constant.name().text();
      parameters.putIfAbsent(
          name,
          new Parameter(name, number, low, high, wholeNames.contains(name), constant.valueSpan()));
    }
    if (constant.bounds() != null || scope.holdsParam(constant.value())) {
      scope.markAsSliding(constant.name());
    }
    if (value.hasUnknowns()) {
      scope.markAsAlias(constant.name());
    }
    scope.defineLocal(constant.name(), value);
  }

  /** An array of real variables can be given a name. */
  private static boolean holdsVariable(Value value) {
    return value.isPending() || (value.rank() == 0 && value.hasUnknowns());
  }

  private void data(Statement.Data data) {
    String name = data.name().text();
    Value value;
    if (options.data().containsKey(name)) {
      value = Supplied.value(options.data().get(name), name, data.name().span());
    } else if (data.value() != null) {
      value = copy(evaluator.evaluate(data.value()), data);
    } else {
      throw evaluator.operations.fault(
          data.name(),
          "has no values. Write them here, as in "
              + ModelError.quote("data " + name + " = [1.2, 0.4]")
              + ", or supply them with the option `data`.");
    }
    if (data.value() != null && scope.holdsParam(data.value())) {
      scope.markAsSliding(data.name());
    }
    dataNames.add(name);
    scope.define(data.name(), value, Role.DATA);
  }

  /** Data entries turn into variables, so they must not be shared with a constant or other data. */
  private Value copy(Value value, Statement.Data data) {
    if (value instanceof ArrayValue array) {
      ArrayValue block = array.copyOfBlock();
      return block != null ? block : array.map(item -> copy(item, data));
    }
    if (holdsVariable(value)) {
      throw evaluator.operations.fault(data.name(), "is data, so it cannot depend on a variable.");
    }
    return value instanceof Value.Known known ? new Value.Num(known.value) : value;
  }

  private void loop(Statement.Loop loop) {
    double count =
        Math.max(
            0, evaluator.number(loop.range().high()) - evaluator.number(loop.range().low()) + 1);
    Budget.Pace pace = budget.startLoop(loop, count);
    LoopReader reader =
        loops.computeIfAbsent(loop, key -> new LoopReader(this, loop, scope, evaluator));
    reader.read(
        evaluator.integer(loop.range().low()), evaluator.integer(loop.range().high()), pace);
  }
}

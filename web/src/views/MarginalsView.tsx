import { useState } from "preact/hooks";
import type { MarginalRow, Marginals } from "../engine/protocol";
import { count, figure, percent } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { NameView } from "../ui/Maths";
import type { ViewProps } from "./Views";

interface TableProps {
  rows: MarginalRow[];
  updated?: number[];
  onChoose?(variable: number): void;
}

export function MarginalsTable({ rows, updated = [], onChoose }: TableProps) {
  const hasBest = rows.some(({ best }) => best !== undefined);
  const hasTruth = rows.some(({ error }) => typeof error === "number");
  return (
    <table class="marginals">
      <thead>
        <tr>
          <td colSpan={2} />
          <th class="belief">{hasBest ? "Score" : "Belief"}</th>
          {hasBest && <th>Best state</th>}
          {hasTruth && <th>Truth</th>}
          {hasTruth && (
            <th title="Total variation: the most by which the two differ on the probability of any event">
              Error
            </th>
          )}
        </tr>
      </thead>
      {rows.map(
        ({
          id,
          symbol,
          known,
          figures = [["observed", known ?? null, null]],
          chief = [],
          error,
          isSampled,
          standardErrors = [],
          best,
        }) => (
          <tbody key={id} class={updated.includes(id) ? "updated" : ""}>
            {figures.map(([label, belief, truth], i) => (
              <tr key={label}>
                {i === 0 && (
                  <th scope="rowgroup" rowSpan={figures.length}>
                    {onChoose && !known ? (
                      <button
                        type="button"
                        class="link"
                        title="Look closely"
                        onClick={() => onChoose(id)}
                      >
                        <NameView name={symbol} />
                      </button>
                    ) : (
                      <NameView name={symbol} />
                    )}
                  </th>
                )}
                <td class="muted">{label}</td>
                <td>
                  {belief ?? "–"}
                  {Number.isFinite(standardErrors[i]) && (
                    <span class="muted"> ± {figure(standardErrors[i] ?? 0, 1)}</span>
                  )}
                </td>
                {hasBest && <td>{i === 0 && best}</td>}
                {hasTruth && <td>{truth ?? (chief.includes(label) && "–")}</td>}
                {hasTruth && i === 0 && (
                  <td rowSpan={figures.length}>
                    {typeof error === "number" && percent(error, isSampled)}
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        ),
      )}
    </table>
  );
}

/** A table this short is read at a glance. */
const FEW_ROWS = 6;

const ORDERS = {
  "": "As written",
  name: "By name",
  doubt: "Least certain",
  error: "Largest error",
};

function Sifting({ exploration, shown, view }: ViewProps<Marginals>) {
  const { option = "", filter = "" } = shown.chosen;
  const hasTruth = view.rows.some(({ error }) => typeof error === "number");
  // Keys can come faster than the engine's answers, so the box keeps its own text.
  const [typed, setTyped] = useState(filter);
  return (
    <div class="controls sifting">
      <input
        type="search"
        aria-label="Filter by name"
        placeholder="Filter by name"
        spellcheck={false}
        value={typed}
        onInput={({ currentTarget: { value } }) => {
          setTyped(value);
          exploration.attend({ filter: value, firstRow: 0 });
        }}
      />
      <select
        aria-label="Order"
        value={option}
        onChange={({ currentTarget }) =>
          exploration.attend({ option: currentTarget.value, firstRow: 0 })
        }
      >
        {Object.entries(ORDERS).map(
          ([order, label]) =>
            (order !== "error" || hasTruth || option === order) && (
              <option key={order} value={order}>
                {label}
              </option>
            ),
        )}
      </select>
    </div>
  );
}

export function MarginalsView({ exploration, shown, view }: ViewProps<Marginals>) {
  const { first, pageSize, total, rows } = view;
  const turn = (pages: number) => exploration.attend({ firstRow: first + pages * pageSize });
  return (
    <>
      {(total > FEW_ROWS || shown.chosen.filter) && (
        <Sifting exploration={exploration} shown={shown} view={view} />
      )}
      <MarginalsTable
        rows={rows}
        updated={shown.frame.focus?.variables.map(({ variable }) => variable)}
        onChoose={
          shown.isPractice
            ? undefined
            : (variable) => exploration.attend({ variable, view: "closeup" })
        }
      />
      {total === 0 && shown.chosen.filter && <p class="note">No variable has such a name.</p>}
      {total > pageSize && (
        <div class="controls">
          <IconButton
            icon="left"
            label="Earlier rows"
            disabled={first === 0}
            onClick={() => turn(-1)}
          />
          {count(first + 1)}–{count(first + rows.length)} of {count(total)}
          <IconButton
            icon="right"
            label="Later rows"
            disabled={first + pageSize >= total}
            onClick={() => turn(1)}
          />
        </div>
      )}
    </>
  );
}

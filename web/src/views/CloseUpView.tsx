import type { CloseUp } from "../engine/protocol";
import { PictureView } from "../plots/PictureView";
import { count, decimals } from "../ui/format";
import { MarginalsTable } from "./MarginalsView";
import type { ViewProps } from "./Views";

export function CloseUpView({ exploration, shown, view }: ViewProps<CloseUp>) {
  const { choices, row, picture, divergences, samples } = view;
  const isFollowing = shown.variable !== row.id;
  const chooser = (
    <select
      aria-label="Variable"
      value={isFollowing ? -1 : row.id}
      onChange={(event) => exploration.attend({ variable: Number(event.currentTarget.value) })}
    >
      <option value={-1}>
        {isFollowing
          ? `${choices.find(([id]) => id === row.id)?.[1]}, following the step`
          : "Follow the step"}
      </option>
      {choices.map(([id, name]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
  const places = view.row.isSampled ? 2 : 4;
  return (
    <>
      <PictureView picture={picture} height={170} title={chooser} />
      {divergences.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>This marginal's q</th>
              <th>KL(q‖p)</th>
              <th>KL(p‖q)</th>
            </tr>
          </thead>
          <tbody>
            {divergences.map(({ role, caption, fromQ, fromP }) => (
              <tr key={role + caption}>
                <td class={role}>
                  {role === "belief" ? "belief" : "minimum"} {caption}
                </td>
                <td>{fromQ === null ? "–" : decimals(fromQ, places)}</td>
                <td>{fromP === null ? "–" : decimals(fromP, places)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <MarginalsTable rows={[row]} />
      {samples && (
        <p class={samples.enough ? "note" : "note warning"}>
          {count(samples.drawn)} {samples.name} are worth {count(Math.round(samples.effective))}{" "}
          independent ones from the posterior
          {samples.enough ? "." : ", which is too few to trust."}
        </p>
      )}
    </>
  );
}

import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { figure } from "../ui/format";
import { IconButton } from "../ui/Icon";

/** The first row is the headings. */
export type Table = (string | number | null | undefined)[][];

/** A button in a plot's corner that opens the numbers behind it. */
export function Numbers({ label, table }: { label: string; table(): Table }) {
  const [isOpen, setOpen] = useState(false);
  const [headings = [], ...rows] = isOpen ? table() : [];
  return (
    <>
      <IconButton icon="table" label={`Table of ${label}`} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <table>
            <thead>
              <tr>
                {headings.map((heading, i) => (
                  <th key={i}>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, i) => (
                <tr key={i}>
                  {row.map((cell, j) => (
                    <td key={j}>{typeof cell === "number" ? figure(cell, 6) : cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Dialog>
      )}
    </>
  );
}

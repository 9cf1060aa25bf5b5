const shown = (cell) =>
  typeof cell === "number"
    ? Number(cell.toPrecision(cell < 10 ? 2 : 3)).toLocaleString("en", { maximumFractionDigits: 4 })
    : cell;

const print = (cells) => console.log(`| ${cells.map(shown).join(" | ")} |`);

/** A Markdown table that is printed as its rows come, and not at all if none does. */
export class Table {
  constructor(...titles) {
    this.titles = titles;
  }

  row(...cells) {
    if (this.titles) {
      console.log();
      print(this.titles);
      print(this.titles.map((_, column) => (column ? "--:" : "---")));
      this.titles = undefined;
    }
    print(cells);
  }
}

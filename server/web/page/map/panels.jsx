// What stands beside the map: how much of the variance it shows, and how the styles relate.

import { heatMapView } from "akin/heat_map.js";
import { Choice } from "akin/page/parts/inputs.jsx";
import { Awaited, Drawn } from "akin/page/parts/states.jsx";
import { useAnswer } from "akin/page/state/answer.js";
import { call, hasCode } from "akin/page/state/api.js";
import { reasonOf } from "akin/page/state/errors.js";
import { counted } from "akin/phrases.js";
import { Plot } from "akin/plot.js";

/** @param {number[]} shares Of the variance, along each component. */
function variancePlot(shares) {
  /** @type {[number, number][]} */
  const curve = [[0, 0]];
  shares.forEach((share, i) => curve.push([i + 1, curve[i][1] + 100 * share]));
  const shown = curve.slice(0, 3);
  const step = [1, 2, 5, 10, 20, 50, 100].find((s) => shares.length / s <= 6) || 200;
  const plot = new Plot(
    { from: 0, to: shares.length, title: "Components",
      ticks: curve.filter(([x]) => x % step === 0).map(([x]) => [x, `${x}`]) },
    { from: 0, to: 100, ticks: [0, 25, 50, 75, 95].map((y) => [y, `${y}%`]) },
    "variance", "The share of the variance that the first components explain together");
  plot.rule();
  plot.draw([[...curve, [shares.length, 0]]], "area");
  plot.draw([curve], "curve");
  plot.draw([shown], "curve shown");
  return plot.element;
}

/** @param {{shares: number[]}} props */
export function VariancePanel({ shares }) {
  const percent = Math.round(100 * ((shares[0] ?? 0) + (shares[1] ?? 0)));
  return (
    <section class="card variance-panel">
      <h2>Explained variance</h2>
      {shares.length === 0 ? <p class="faint">This needs two different tracks.</p> : (
        <>
          <p class="faint">
            The map shows {percent}% of how these tracks differ. To show 95% takes{" "}
            {counted(shares.length, "component")}, so true neighbours may lie apart here.
          </p>
          <Drawn of={shares} draw={variancePlot} />
        </>
      )}
    </section>
  );
}

/** @param {{parameters: Query}} props */
export function StylesPanel({ parameters }) {
  const by = parameters.styles === "lyrics" ? "LYRICS" : "SOUND";
  const answer = useAnswer(by, () => call("Search/GetStyles", { by }));
  const lacksData = hasCode(answer.error, "FAILED_PRECONDITION");
  return (
    <section class="card styles">
      <header>
        <h2>How the styles relate</h2>
        <Choice name="styles" label="By" options={[["", "Sound"], ["lyrics", "Lyrics"]]} />
      </header>
      {lacksData ? <p class="faint">{reasonOf(answer.error)}</p> : (
        <Awaited answer={answer} waiting="Training a classifier…">
          {(styles) => <Drawn of={styles} draw={heatMapView} />}
        </Awaited>
      )}
    </section>
  );
}

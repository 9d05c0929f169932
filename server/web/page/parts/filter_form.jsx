// The form that narrows an answer. Its fields are parameters of the address.

import { useState } from "preact/hooks";
import { Icon } from "akin/page/parts/icons.jsx";
import { useSettled } from "akin/page/parts/inputs.jsx";
import { amend } from "akin/page/state/address.js";
import { useAnswer } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import {
  filterNames, filtersIn, problemWith, rangeLabels, switchLabels,
} from "akin/page/state/filters.js";
import { counted } from "akin/phrases.js";

const notes = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
const keys = notes.flatMap((note) => [`${note} major`, `${note} minor`]);

const columnsWithFields = ["genre", "artist", "artists", "key", "year", "title"];
const offeredCount = 30;

/**
 * The catalogue's own values that go on from the last of those typed.
 * @param {{id: string, column: string, typed: string}} props
 */
function Offers({ id, column, typed }) {
  const earlier = typed.slice(0, typed.lastIndexOf(";") + 1);
  const prefix = useSettled(typed.slice(earlier.length).trim());
  const { value } = useAnswer(column, async () =>
    column ? call("Catalog/ListValues", { column, prefix, page_size: offeredCount }) : undefined,
  prefix);
  return (
    <datalist id={id}>
      {value?.values.map((offer) => (
        <option value={`${earlier}${earlier && " "}${offer.value}`}>
          {offer.value} ({counted(offer.tracks, "track")})
        </option>
      ))}
    </datalist>
  );
}

/** @param {{applied: Query}} props */
function Fields({ applied }) {
  const [draft, setDraft] = useState(applied);
  const [problem, setProblem] = useState("");
  const columns = useAnswer("columns", () => call("Catalog/ListValues")).value?.columns ?? [];

  const set = (/** @type {string} */ name, /** @type {string} */ value) =>
    setDraft((earlier) => ({ ...earlier, [name]: value }));
  const field = (/** @type {string} */ name) => ({
    id: `filter-${name}`,
    value: draft[name] ?? "",
    onInput: (/** @type {{currentTarget: {value: string}}} */ event) =>
      set(name, event.currentTarget.value),
  });
  const offering = (/** @type {string} */ name, column = name) => (
    <>
      <input {...field(name)} list={`${name}-offers`} autocomplete="off" aria-label={name} />
      <Offers id={`${name}-offers`} column={column} typed={draft[name] ?? ""} />
    </>
  );
  const apply = (/** @type {Query} */ filters) => {
    setDraft(filters);
    setProblem(problemWith(filters) ?? "");
    if (problemWith(filters)) return;
    amend(Object.fromEntries([...filterNames, "shown"].map((name) => [name, filters[name] ?? ""])));
  };

  return (
    <form onSubmit={(event) => (event.preventDefault(), apply(draft))}>
      <label>Genre{offering("genre")}</label>
      <label>Artist{offering("artist")}</label>
      <label>
        Key
        <select {...field("key")}>
          <option value="">Any</option>
          {keys.map((key) => <option>{key}</option>)}
        </select>
      </label>
      <fieldset>
        <legend>Other metadata</legend>
        <select {...field("attribute")} aria-label="Name">
          <option value="">None</option>
          {columns.filter((name) => !columnsWithFields.includes(name))
            .map((name) => <option>{name}</option>)}
        </select>
        {offering("value", draft.attribute ?? "")}
      </fieldset>
      {Object.entries(rangeLabels).map(([name, label]) => (
        <fieldset>
          <legend>{label}</legend>
          {[["min", "from"], ["max", "to"]].map(([end, word]) => (
            <input {...field(`${name}_${end}`)} type="number" min={0} step="any" placeholder={word}
              aria-label={word} />
          ))}
        </fieldset>
      ))}
      <div class="switches">
        {Object.entries(switchLabels).map(([name, label]) => (
          <label>
            <input id={`filter-${name}`} type="checkbox" checked={Boolean(draft[name])}
              onChange={({ currentTarget }) => set(name, currentTarget.checked ? "1" : "")} />
            {label}
          </label>
        ))}
      </div>
      <div class="buttons">
        <button id="filter-apply" class="primary">Apply</button>
        <button id="filter-clear" type="button" onClick={() => apply({})}>Clear</button>
      </div>
      {problem && <p class="refusal" role="alert">{problem}.</p>}
    </form>
  );
}

/**
 * What is being typed lasts until the address has other filters.
 * @param {{parameters: Query}} props
 */
export function FilterForm({ parameters }) {
  const applied = filtersIn(parameters);
  const { length } = Object.keys(applied);
  const [isOpen, setOpen] = useState(length > 0);
  return (
    <details class="filters" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary><Icon name="filter" />Filters{length > 0 && ` (${length})`}</summary>
      {isOpen && <Fields key={JSON.stringify(applied)} applied={applied} />}
    </details>
  );
}

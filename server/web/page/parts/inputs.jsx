// Controls that several views use.

import { useEffect, useState } from "preact/hooks";
import { address, amend } from "akin/page/state/address.js";
import { takeFiles } from "akin/page/state/dropping.js";

/** Typing must pause this long before the catalogue is searched. */
export const pauseMilliseconds = 150;

/**
 * `text` as it was when typing last paused.
 * @param {string} text
 */
export function useSettled(text) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), pauseMilliseconds);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/**
 * Opens the device's file chooser.
 * @param {{kind: string, role?: string, children: Children}} props `kind` is a class.
 */
export function FileChooser({ kind, role, children }) {
  const choose = (/** @type {HTMLInputElement} */ input) => {
    takeFiles([...input.files ?? []], role);
    input.value = "";
  };
  return (
    <label class={`chooser ${kind}`}>
      <input type="file" class="unseen" onChange={({ currentTarget }) => choose(currentTarget)} />
      {children}
    </label>
  );
}

/**
 * Sets one parameter of the address.
 * @param {{name: string, label: string, options: [string, string][]}} props Each option is a value
 *   and its label. The value of the default is empty.
 */
export function Choice({ name, label, options }) {
  return (
    <label class="inline">
      {label}
      <select id={name} value={choiceIn(address.value.parameters, name, options)}
        onChange={({ currentTarget }) => amend({ [name]: currentTarget.value, shown: "" })}>
        {options.map(([value, text]) => <option value={value}>{text}</option>)}
      </select>
    </label>
  );
}

/**
 * The parameter's value if it is one of `options`, or else the default's.
 * @template {string} Value
 * @param {Query} parameters
 * @param {string} name
 * @param {[Value, string][]} options
 */
export function choiceIn(parameters, name, options) {
  return options.find(([value]) => value === parameters[name])?.[0] ?? "";
}

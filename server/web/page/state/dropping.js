// Where a file goes when it is dropped on the page, or chosen at its top.

import { address, amend, linkTo } from "akin/page/state/address.js";
import { files, holderOf, inRole, keepFile } from "akin/page/state/songs.js";
import { toast } from "akin/page/state/toast.js";

/** @type {Record<string, string[]>} The roles in each view that takes a file. */
const rolesOf = {
  similar: ["seed"], versions: ["seed"], identify: ["seed"], map: ["seed"],
  compare: ["a", "b"], playlist: ["seed", "to"],
};

/**
 * The role whose file is being waited for, or else the first that is free, or else the last.
 * @param {string[]} roles
 * @param {File} file
 */
function roleFor(roles, file) {
  const { parameters } = address.value;
  const nameIn = (/** @type {string} */ role) => parameters[`${role}_file`];
  const waiting = roles.filter((role) => nameIn(role) && !files.value.has(nameIn(role)));
  return waiting.find((role) => nameIn(role) === file.name) ?? waiting[0] ??
    roles.find((role) => !holderOf(parameters, role)) ?? roles[roles.length - 1];
}

/**
 * @param {File[]} given
 * @param {string} [role] That of the picker which they were given to.
 */
export function takeFiles([file, ...others], role) {
  if (!file) return;
  if (others.length > 0) toast(`One file at a time: this uses “${file.name}”.`);
  const roles = rolesOf[address.value.view];
  if (roles) amend(inRole(role ?? roleFor(roles, file), keepFile(file)));
  else location.hash = linkTo("similar", inRole("seed", keepFile(file)));
}

export function acceptDrops() {
  const { classList } = document.body;
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) classList.remove("dropping");
  });
  document.addEventListener("drop", (event) => {
    classList.remove("dropping");
    const given = [...event.dataTransfer?.files ?? []];
    if (given.length > 0) event.preventDefault();
    const picker = event.target instanceof Element ? event.target.closest("[data-role]") : null;
    takeFiles(given, picker?.getAttribute("data-role") ?? undefined);
  });
}

import { useEffect, useRef, useState } from "preact/hooks";
import { hasCode, post } from "akin/page/state/api.js";
import { reasonOf } from "akin/page/state/errors.js";
import { answerTokenQuestion, token } from "akin/page/state/token.js";

/** @param {{reason: string}} props */
export function TokenDialog({ reason }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [refusal, setRefusal] = useState("");
  useEffect(() => dialog.current?.showModal(), []);

  const tryOut = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = input.current?.value.trim() ?? "";
    try {
      await post("Catalog/GetStatus", {}, typed);
      answerTokenQuestion(typed);
    } catch (error) {
      setRefusal(hasCode(error, "UNAUTHENTICATED") ? "That is not this server's token." :
        reasonOf(error));
      input.current?.select();
    }
  };
  return (
    <dialog ref={dialog} aria-label="Token" onClose={() => answerTokenQuestion()}>
      <form onSubmit={tryOut}>
        <h2>{reason}</h2>
        <p class="faint">
          Whoever runs the server has it, as <code>AKIN_TOKEN</code> or <code>AKIN_READ_TOKEN</code>
          . This browser will remember it, and it is never part of a link.
        </p>
        <label>
          Token
          <input ref={input} type="password" required autocomplete="off" pattern="[ -~]+" />
        </label>
        <p class="refusal" role="alert">{refusal}</p>
        <div class="buttons">
          <button class="primary">Continue</button>
          <button type="button" onClick={() => answerTokenQuestion()}>Cancel</button>
          {token.value &&
            <button type="button" onClick={() => answerTokenQuestion("")}>Forget my token</button>}
        </div>
      </form>
    </dialog>
  );
}

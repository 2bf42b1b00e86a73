// The screen of a device that is not paired.
import { pair } from "./api.js";
import { fill, h } from "./dom.js";
import { _, C_ } from "./i18n.js";
import { button, form, messageOf, VERBATIM } from "./widgets.js";

const guessName = () => /iPhone|iPad|Android/.exec(navigator.userAgent)?.[0] ?? _("Browser");

/** @param {string | undefined} scanned The code of a link. @param {() => void} paired */
export function pairScreen(scanned, paired) {
  const code = h("input", { ...VERBATIM, autocapitalize: "characters", className: "code-field", placeholder: "XXXX-XXXX", maxLength: 20 });
  const name = h("input", { value: guessName(), maxLength: 40 });
  const problem = h("p", { className: "bad", role: "alert" });
  const step = h("div", "stack");
  const submit = button(_("Pair"), () => code.value.trim() ? send(code.value) : code.focus(), "button primary");

  function ask() {
    fill(step, h("p", "dim", _("On the PC, open Settings and press Pair a Device. Scan the QR code, or type the code here.")),
      form(submit, "stack", h("label", "field", C_("pairing", "Code"), code), h("label", "field", _("Name of This Device"), name), problem, submit));
  }

  /** @param {string} given */
  async function send(given) {
    const controller = new AbortController();
    const onItem = (/** @type {{check: string}} */ { check }) =>
      fill(step, h("p", "dim", _("Confirm on the PC, where it shows the same number.")), h("p", "check", check), button(_("Cancel"), () => controller.abort()));
    try {
      await pair(given, name.value, { onItem, signal: controller.signal });
      paired();
    } catch (error) {
      fill(problem, !controller.signal.aborted && messageOf(error));
      ask();
    }
  }

  if (scanned) send(scanned);
  else ask();
  return h("main", {}, h("div", "page pairing", h("img", { src: "/icon.png", alt: "" }), h("h1", {}, _("Pair With ratchet")), step));
}

// The server's testprint.toml and its logo, which an administrator stores.

import { button, type Child, element, fill, formatTime } from "../element.js";
import { say } from "../language.js";
import { submitOnce } from "../views/dialog.js";
import { explained } from "../views/messages.js";
import type { AppContext } from "./context.js";
import { heading, pageLayout } from "./listing.js";
import type { Settings } from "./records.js";
import { ask, sendChange } from "./send-change.js";

const EXAMPLE = `[brand]
name = "Acme QA"
accent = "#c2410c"

[[known-issues]]
test = "pays with a gift card"
link = "SHOP-41"`;

export async function settingsView(context: AppContext) {
  const settings = await context.api.get<Settings>(["settings"]);
  const lead = say("They apply at once to every report, and to what is published from now on.");
  const parts = element("div", { class: "settings" }, textPart(context, settings), logoPart(context, settings));
  return { root: pageLayout(say("Settings"), heading("h1", say("Settings"), lead), parts), show() {} };
}

function textPart({ api, messages }: AppContext, first: Settings): HTMLElement {
  let { revision } = first;
  const text = element("textarea", {
    "aria-label": "testprint.toml",
    spellcheck: "false",
    rows: 20,
    placeholder: EXAMPLE,
  });
  const [origin, failure] = [element("p"), element("div", { role: "alert" })];
  const draw = (settings: Settings) => {
    ({ revision, text: text.value } = settings);
    fill(origin, savedBy(settings.stored) ?? say("These are the server's own. What you save takes their place."));
    remover.hidden = !settings.stored;
  };
  const reload = async () => draw(await api.get<Settings>(["settings"]));
  const onsubmit = submitOnce(async () => {
    fill(failure);
    messages.clear();
    try {
      await api.send("PUT", ["settings"], new Blob([text.value]), { revision });
      await reload();
      messages.tell(say("The settings are saved."));
    } catch (thrown) {
      fill(failure, explained(say("The settings were not saved"), thrown));
    }
  });
  const remover = button(say("Remove"), () =>
    ask({
      title: say("Remove the stored settings?"),
      content: [element("p", {}, say("They go for good, and the server's own apply again."))],
      action: say("Remove"),
      isDestructive: true,
      submit: () => api.send("DELETE", ["settings"]).then(() => reload),
    }),
  );
  draw(first);
  const title = element("h2", {}, "testprint.toml");
  return element(
    "form",
    { onsubmit },
    title,
    origin,
    text,
    failure,
    choices(element("button", { class: "primary" }, say("Save")), remover),
  );
}

function logoPart({ api, messages }: AppContext, first: Settings): HTMLElement {
  const root = element("section");
  const change = (method: "PUT" | "DELETE", file?: File) =>
    sendChange(messages, say("The logo was not changed"), async () => {
      await api.send(method, ["settings", "logo"], file);
      draw(await api.get<Settings>(["settings"]));
    });
  const picker: HTMLInputElement = element("input", {
    type: "file",
    accept: "image/png,image/jpeg,image/gif,image/webp",
    hidden: true,
    async onchange() {
      await change("PUT", picker.files?.[0]);
      picker.value = "";
    },
  });
  const draw = ({ logo, storedLogo }: Settings) =>
    fill(
      root,
      element("h2", {}, say("Logo")),
      element("p", {}, savedBy(storedLogo) ?? say("A PNG, JPEG, GIF or WebP file of up to 1 MiB.")),
      element("div", { class: "plate" }, logo ? element("img", { src: logo, alt: say("The logo") }) : say("None")),
      choices(
        button(say("Choose a logo"), () => picker.click()),
        storedLogo && button(say("Remove logo"), () => change("DELETE")),
      ),
      picker,
    );
  return draw(first);
}

const choices = (...buttons: Child[]) => element("div", { class: "buttons" }, ...buttons);

const savedBy = (change: Settings["stored"]) =>
  change && say("Saved by {name} on {time}.", { name: change.changedBy, time: formatTime(change.changedAt, "short") });

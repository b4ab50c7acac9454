// Which language the reader has chosen, and the dialog that changes it.

import { button, element } from "./element.js";
import { isTranslated, languageTag, say } from "./language.js";
import { ask } from "./views/dialog.js";

/** Each in its own language. */
const names = new Map([
  ["en", "English"],
  ["de", "Deutsch"],
  ["es", "Español"],
  ["fr", "Français"],
  ["pt-BR", "Português (Brasil)"],
  ["ja", "日本語"],
  ["zh-Hans", "简体中文"],
]);

const STORAGE_KEY = "testprint-language";

/** Loads the chosen language, or else the browser's. If that fails, the app is in English. */
export async function loadLanguage(loadAsset: (name: string) => Promise<Uint8Array>): Promise<void> {
  const tag = chosen() ?? browserLanguage();
  try {
    const bytes = tag && tag !== "en" ? await loadAsset(`${tag}.json`) : undefined;
    globalThis.testprintLanguage = { tag, messages: bytes && JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    globalThis.testprintLanguage = {};
  }
  const root = document.documentElement;
  if (isTranslated()) root.lang = tag as string;
  root.style.setProperty("--preparing", JSON.stringify(say("Preparing the report…")));
  root.style.setProperty("--drop", JSON.stringify(say("Drop to read")));
}

function chosen(): string | undefined {
  try {
    return [...names.keys()].find((tag) => tag === localStorage.getItem(STORAGE_KEY));
  } catch {
    // The browser forbids storage.
    return undefined;
  }
}

/** An English browser asks for nothing, so that the settings decide the language of its reports. */
function browserLanguage(): string | undefined {
  const simplified = navigator.languages.filter((tag) => !/^zh-(hant|tw|hk|mo)/i.test(tag));
  const [first] = simplified.flatMap(
    (tag) => [...names.keys()].find((own) => own.slice(0, 2) === tag.split("-")[0]) ?? [],
  );
  return first === "en" ? undefined : first;
}

export const languageName = () => names.get(languageTag() ?? "en") as string;

export function askForLanguage(): void {
  const options = [...names].map(([tag, name]) =>
    element("option", { value: tag, lang: tag, selected: tag === chosen() }, name),
  );
  const select = element("select", { name: "tag" }, new Option(say("Automatic"), ""), ...options);
  ask({
    title: say("Language"),
    content: [
      element("label", {}, say("For the app and its reports"), select),
      element("p", {}, say("The translations are model-made.")),
    ],
    action: say("Save"),
    submit({ tag }) {
      localStorage.setItem(STORAGE_KEY, tag);
      return () => location.reload();
    },
  });
}

export const languageButton = () =>
  button(languageName(), askForLanguage, {
    class: "quiet",
    "aria-label": say("{label}: {value}", { label: say("Language"), value: languageName() }),
  });

// Starts the app on local files, or hands the page to the hosted views, which are a script of their own.

import { loadAsset } from "./assets.js";
import { element, fill } from "./element.js";
import { say } from "./language.js";
import { loadLanguage } from "./language-choice.js";
import { hasServer, LOCAL } from "./serving.js";
import { explained } from "./views/messages.js";

/** That script's address. The build writes it. */
declare const HOSTED: string;

void loadLanguage(loadAsset).then(() => {
  if (hasServer && location.search !== LOCAL) {
    const onerror = () =>
      fill(
        document.querySelector("main") as HTMLElement,
        explained(say("The app could not be loaded"), say("Reload the page.")),
      );
    document.body.append(element("script", { src: HOSTED, onerror }));
  } else {
    void import("./local/main.js");
  }
});

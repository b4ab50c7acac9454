// Starts the hosted app. Without a session it shows the sign-in form, and keeps the URL for afterwards.

import { say } from "../language.js";
import { Stage } from "../views/stage.js";
import { Api, isStatus } from "./api.js";
import { failed, waiting } from "./placeholders.js";
import type { Session } from "./records.js";
import { Shell } from "./shell.js";
import { signIn } from "./sign-in.js";

/** The styles of the hosted views. The build writes them. */
declare const STYLE: string;

const stage = new Stage();
let shell: Shell | undefined;

async function restart(): Promise<void> {
  try {
    enter(await new Api().get<Session>(["session"]));
  } catch (thrown) {
    if (isStatus(thrown, 401)) return askForKey(false);
    leave();
    stage.present(failed(say("The server is not available"), thrown, restart));
  }
}

function enter(session: Session): void {
  leave();
  // A late response to an earlier session must not end the current one.
  const api = new Api({
    caller: session.id,
    onOutdated(now) {
      if (shell !== entered) return;
      if (now === "nobody") askForKey(true);
      else void switchUser(session);
    },
  });
  const entered: Shell = new Shell(stage, { session, api, restart });
  shell = entered;
}

async function switchUser({ name }: Session): Promise<void> {
  leave();
  // Close all dialogs, because one may show a secret of the previous user.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  stage.present(waiting());
  await restart();
  shell?.announceTakeover(name);
}

function askForKey(hasEnded: boolean): void {
  leave();
  const root = signIn(hasEnded, enter);
  stage.present({ root });
  root.querySelector<HTMLElement>("[type=password]")?.focus();
}

function leave(): void {
  shell?.dispose();
  shell = undefined;
}

const styles = new CSSStyleSheet();
styles.replaceSync(STYLE);
document.adoptedStyleSheets.push(styles);
void restart();

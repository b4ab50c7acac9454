// Registers the service worker, and offers a new version when one is ready.

import { isOneFile } from "../assets.js";
import { button } from "../element.js";
import { say } from "../language.js";
import { hasServer, SERVER } from "../serving.js";
import type { Messages } from "../views/messages.js";
import type { OfflineState } from "./note.js";

export async function install(messages: Messages, show: (state: OfflineState) => void): Promise<void> {
  // A cached page would lack the `meta` element that a server adds.
  if (isOneFile || hasServer || !("serviceWorker" in navigator)) return show("unable");
  // A browser that refuses service workers still runs the app, online.
  const registration = await navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
  if (!registration) return show("unable");
  if (navigator.serviceWorker.controller && (await hasBecomeServer())) {
    await registration.unregister();
    return messages.tell(
      say("This address now has a testprint server."),
      button(say("Open it"), () => location.reload()),
    );
  }

  function offerUpdate() {
    const waiting = registration?.active && registration.waiting;
    if (!waiting) return;
    const update = () => {
      waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
      waiting.postMessage("take over");
    };
    messages.tell(
      say("A new version is ready. Updating closes the results that are open."),
      button(say("Update"), update),
    );
  }
  function watchInstall() {
    const { installing } = registration as ServiceWorkerRegistration;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !registration?.active) show("unable");
      offerUpdate();
    });
  }
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();
  offerUpdate();

  const { active } = await navigator.serviceWorker.ready;
  function cacheAll() {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: isCached }) => show(isCached ? "ready" : "unable");
    active?.postMessage("keep all", [port2]);
  }
  cacheAll();
  addEventListener("online", cacheAll);
}

/** The service worker answers only navigations with its cached page, so this request reaches the server. */
async function hasBecomeServer(): Promise<boolean> {
  const page = await fetch("./")
    .then((response) => response.text())
    .catch(() => "");
  return page.includes(SERVER);
}

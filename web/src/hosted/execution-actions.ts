// Pinning and deleting an execution.

import { element } from "../element.js";
import { say, sayAround } from "../language.js";
import type { AppContext } from "./context.js";
import type { Card } from "./records.js";
import { ask, sendChange } from "./send-change.js";

export const titleOf = ({ name, labels }: Card) =>
  [name, labels.release, labels.environment].filter(Boolean).join(" · ");

/** Whether to offer Pin or Unpin: the execution is pinned, or still has files that could expire. */
export const canBePinned = (card: Card) =>
  card.pinned || !card.attachmentsExpiredAt || (card.hasLog && !card.logExpiredAt);

export function togglePin({ api, messages }: AppContext, card: Card): Promise<void> {
  const pinned = !card.pinned;
  return sendChange(messages, pinned ? say("It could not be pinned") : say("It could not be unpinned"), async () => {
    await api.send(pinned ? "PUT" : "DELETE", ["executions", card.id, "pin"]);
    card.pinned = pinned;
    messages.tell(
      pinned
        ? say("Pinned. Its attachments and log no longer expire.")
        : say("Unpinned. Its attachments and log can expire."),
    );
  });
}

export function askToDelete({ api, messages }: AppContext, card: Card, deleted: () => unknown): void {
  const loss = sayAround("{name} goes for good, with its results, attachments, log and share links.", {
    name: element("strong", {}, titleOf(card)),
  });
  ask({
    title: say("Delete this execution?"),
    content: [element("p", {}, ...loss, card.pinned && ` ${say("It is pinned.")}`)],
    action: say("Delete"),
    isDestructive: true,
    async submit() {
      await api.send("DELETE", ["executions", card.id]);
      return () => {
        deleted();
        messages.tell(say("{name} is deleted.", { name: titleOf(card) }));
      };
    },
  });
}

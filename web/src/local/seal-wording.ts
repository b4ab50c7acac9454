// Shows the seal module's phrases in the reader's language. `seal/src/wording.rs` has their words.

import type { Seal } from "../../../wasm/js/generated/types.js";
import { type Child, element, formatTime } from "../element.js";
import { say, sayAround } from "../language.js";

export const toneClass: Record<Seal.Tone, string> = { good: "g", caution: "c", bad: "b", neutral: "n" };

export const meanings: Record<Seal.Meaning, string> = {
  prepared: say("Prepared"),
  reviewed: say("Reviewed"),
  approved: say("Approved"),
};

export function worded(phrase: Seal.Phrase): Child[] {
  if ("quoted" in phrase) return [element("bdi", {}, phrase.quoted)];
  if ("digest" in phrase) return [fingerprint(phrase.digest)];
  if ("time" in phrase) return [element("time", { datetime: phrase.time }, formatTime(phrase.time, "long"))];
  const { english, values } = phrase.message;
  const children = Object.entries(values).map(([name, value]) => [name, element("span", {}, ...worded(value))]);
  return sayAround(english, Object.fromEntries(children));
}

export const spoken = (phrase: Seal.Phrase) => element("span", {}, ...worded(phrase)).textContent;

/** In groups, which are easier to compare. It is still copied as one word. */
export const fingerprint = (digits: string) =>
  element(
    "code",
    { class: "fingerprint" },
    ...(digits.match(/.{8}/g) ?? []).map((group) => element("span", {}, group)),
  );

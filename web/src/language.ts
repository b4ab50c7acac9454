// The app's own words in the reader's language. They are written in English where they are used, as in the core.

import type { Child } from "./element.js";

export interface Language {
  /** What the core and the server are asked for. Without it, they follow the settings. */
  tag?: string;
  /** The forms of each message, by its English. */
  messages?: Record<string, string[]>;
}

declare global {
  /** The hosted views are a script of their own, which finds the language here. */
  var testprintLanguage: Language | undefined;
}

type Values = Record<string, string | number>;

export const languageTag = () => globalThis.testprintLanguage?.tag;

export const isTranslated = () => globalThis.testprintLanguage?.messages !== undefined;

/** The locale of dates and numbers. */
export const locale = () => (isTranslated() && languageTag()) || "en-GB";

const formsOf = (english: string) => globalThis.testprintLanguage?.messages?.[english];

const fillIn = (message: string, values: Values) => message.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

export const say = (english: string, values: Values = {}) => fillIn(formsOf(english)?.[0] ?? english, values);

/** For a message whose form depends on a number. That number fills `{count}`. */
export function sayCount(count: number, one: string, other: string, values: Values = {}): string {
  const forms = formsOf(one) ?? [one, other];
  const form = forms[new Intl.PluralRules(locale()).select(count) === "one" ? 0 : forms.length - 1];
  return fillIn(form, { ...values, count: count.toLocaleString(locale()) });
}

/** For a sentence with elements in it, such as a link. */
export const sayAround = (english: string, children: Record<string, Child>): Child[] =>
  (formsOf(english)?.[0] ?? english).split(/\{(\w+)\}/).map((piece, at) => (at % 2 ? children[piece] : piece));

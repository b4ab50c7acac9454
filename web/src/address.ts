// The URL fragment of each view. Ids derive from the results, so a URL works again when the same files are dropped.

import type { Given } from "../../wasm/js/generated/types.js";

/** The views other than home and an execution's tests. The first exists only for local files, and the last four only on a server. */
const places = ["check", "release", "management", "releases", "shares", "access", "settings"] as const;

/** A view's query parameters, such as its filters. */
export type Choices = Record<string, string>;

export type Address =
  | {
      view: "tests";
      execution: string;
      query: Given.Query;
      run?: string;
      files?: boolean;
      requirements?: { at?: string };
      page?: "changes" | "history";
    }
  | { view: "home" | (typeof places)[number]; choices: Choices };

export type TestsAddress = Extract<Address, { view: "tests" }>;

export type PlaceAddress = Exclude<Address, TestsAddress>;

export const home: Address = { view: "home", choices: {} };

export const executionOf = (run: string) => `exec_${run.split("_")[1]}`;

export const testsOf = (execution: string): TestsAddress => ({ view: "tests", execution, query: {} });

export const checkOf = (file: string): Address => ({ view: "check", choices: { file } });

export function current(): Address {
  const [, path = "", search] = /^#\/([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  const [kind, id, part] = path.split("/");
  const parameters = new URLSearchParams(search);
  const query = {
    show: parameters
      .get("show")
      ?.split(".")
      .filter((share) => share !== "all"),
    search: parameters.get("search") ?? "",
    suite: Number(parameters.get("suite")) >>> 0,
  };
  if (kind === "suites" && id && part === "requirements") {
    return { view: "tests", execution: id, query, requirements: { at: parameters.get("at") ?? undefined } };
  }
  if (kind === "suites" && id && (part === "changes" || part === "history")) {
    return { view: "tests", execution: id, query, page: part };
  }
  if (kind === "suites" && id) return { view: "tests", execution: id, query, files: part === "files" };
  if (kind === "runs" && id) return { view: "tests", execution: executionOf(id), query, run: id };
  return { view: places.find((place) => place === kind) ?? "home", choices: Object.fromEntries(parameters) };
}

export function link(address: Address): string {
  const joined = (path: string, parameters: Record<string, string | undefined>) => {
    const search = `${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value) as string[][])}`;
    return `#/${path}${search && `?${search}`}`;
  };
  if (address.view !== "tests") return joined(address.view === "home" ? "" : address.view, address.choices);
  const { execution, run, files, requirements, page, query } = address;
  const part = files ? "/files" : requirements ? "/requirements" : page ? `/${page}` : "";
  return joined(run ? `runs/${run}` : `suites/${execution}${part}`, {
    at: run ? undefined : requirements?.at,
    show: query.show ? query.show.join(".") || "all" : undefined,
    search: query.search,
    suite: query.suite ? `${query.suite}` : undefined,
  });
}

/** Navigates to `address`. With `replace`, it replaces the current history entry. */
export function go(address: Address, { replace = false } = {}): void {
  history[replace || link(address) === location.hash ? "replaceState" : "pushState"](null, "", link(address));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

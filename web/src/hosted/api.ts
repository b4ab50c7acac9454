// Requests to the server that served the page.

import { withDefaults } from "../../../wasm/js/output.js";
import { languageTag, say } from "../language.js";

type Parameters = Record<string, string | number | boolean | null | undefined>;

export class ApiError extends Error {
  /** 0 if there was no answer. */
  readonly status: number;
  readonly hint: string | undefined;

  constructor(status: number, { message, hint }: { message: string; hint?: string }) {
    super(message);
    this.status = status;
    this.hint = hint;
  }
}

export const isStatus = (thrown: unknown, status: number) => thrown instanceof ApiError && thrown.status === status;

/** The reader's time zone. */
export const { tz } = withDefaults({});

/** The reader's language. */
export const language = languageTag();

/** The address of `/api/` and these segments, which may hold any character. */
export function route(segments: string[], parameters: Parameters = {}): string {
  const given = Object.entries(parameters).filter(([, value]) => value != null);
  const search = `${new URLSearchParams(given as string[][])}`;
  return `/api/${segments.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

/** Who the page believes is signed in. */
interface ExpectedCaller {
  caller: string;
  /** Called if nobody is signed in any more, or someone else is. The request has then changed nothing. */
  onOutdated(now: "nobody" | "another"): void;
}

/** The time limit of a request that changes something. Its dialog cannot be closed until then. */
const TIMEOUT_MS = 60_000;

export class Api {
  readonly #expected: ExpectedCaller | undefined;

  constructor(expected?: ExpectedCaller) {
    this.#expected = expected;
  }

  async get<Answer>(segments: string[], parameters?: Parameters): Promise<Answer> {
    return (await this.fetch(route(segments, parameters))).json();
  }

  /** A blob or a form is sent as it is, and anything else as JSON. */
  async send<Answer = void>(
    method: "POST" | "PUT" | "PATCH" | "DELETE",
    segments: string[],
    content?: object,
    parameters?: Parameters,
  ) {
    const body =
      content instanceof Blob || content instanceof FormData
        ? content
        : content && new Blob([JSON.stringify(content)], { type: "application/json" });
    const response = await this.fetch(route(segments, parameters), {
      method,
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return (response.status === 204 ? undefined : await response.json()) as Answer;
  }

  /** Throws an `ApiError` unless the response is a success. */
  async fetch(address: string, options?: RequestInit): Promise<Response> {
    const headers = this.#expected && { "testprint-caller": this.#expected.caller };
    const response = await fetch(address, { ...options, headers }).catch((error: Error) => {
      throw new ApiError(
        0,
        error.name === "TimeoutError"
          ? {
              message: say("the server did not answer in time"),
              hint: say("reload the page to see whether it made the change"),
            }
          : { message: say("the server could not be reached"), hint: say("check the network, and try again") },
      );
    });
    if (response.ok) return response;
    if (response.status === 401) this.#expected?.onOutdated("nobody");
    // The body may not be JSON, because the error may come from a proxy in front of the server.
    const answer = await response.json().catch(() => undefined);
    if (answer?.error?.code === "another-caller") this.#expected?.onOutdated("another");
    throw new ApiError(
      response.status,
      answer?.error?.message
        ? answer.error
        : { message: say("the server answered {status}", { status: response.status }) },
    );
  }
}

// The types of the API's responses, beyond those generated from the core.

import type { Returned } from "../../../wasm/js/generated/types.js";

export type Role = "viewer" | "publisher" | "administrator";

export interface Session {
  kind: "user" | "token";
  id: string;
  name: string;
  role: Role;
  brand: { name: string; palette: string };
  engines: ("native" | "chromium")[];
}

export interface Listed<Item> {
  items: Item[];
  /** The cursor of the page after this one. */
  next?: string | null;
}

/** An execution in a list. */
export interface Card extends Omit<Returned.Summary, "palette" | "reasons" | "warnings" | "notices"> {
  tally: { shares: Returned.Share[]; text: string };
  finished: boolean;
  pinned: boolean;
  publishedAt: string;
  publishedBy: string;
  /** It has private tests, and they are the reader's. */
  hasOwnPrivateTests: boolean;
  mayDelete: boolean;
  hasLog: boolean;
  attachmentsExpiredAt: string | null;
  logExpiredAt: string | null;
}

export interface StoredFile {
  path: string;
  name: string;
  size: number;
  url: string;
  opens: "image" | "video" | "page" | "download";
}

export interface Files extends Listed<StoredFile> {
  /** The folders that have an `index.html`. */
  reports: { folder: string; url: string }[];
}

export interface Release {
  release: string;
  executions: number;
  environments: string[];
  startedAt: string;
}

/** What a share link opens. One of `execution`, `run` and `release` is set. */
export interface Shared {
  execution?: string | null;
  run?: string | null;
  release?: string | null;
  previous?: string | null;
  environment?: string | null;
  appendix?: boolean;
}

/** A release's list of requirements. */
export interface StoredList extends Returned.ListSummary {
  uploadedAt: string;
  uploadedBy: string;
}

export interface Share extends Shared {
  id: string;
  title: string;
  /** `labels` and `startedAt` are those of the shared execution, or of the shared run's execution. */
  labels: Card["labels"] | null;
  startedAt: string | null;
  createdBy: string;
  createdAt: string;
  expiresAt: string;
}

export interface User {
  id: string;
  name: string;
  role: Role;
  createdAt: string;
}

export interface Token extends User {
  /** The user that it acts as. Null for a pipeline's token. */
  user: { id: string; name: string } | null;
  /** Who made its current secret, if that is known. */
  createdBy: { id: string; name: string } | null;
  privateExecutions: number;
  shareLinks: number;
}

export interface Tokens extends Listed<Token> {
  /** Pipelines' tokens that were revoked, and whose private tests are still there. */
  revoked: Pick<Token, "id" | "name" | "privateExecutions">[];
}

interface Change {
  changedAt: string;
  changedBy: string;
}

export interface Settings {
  text: string;
  revision: string;
  /** Null if nothing is stored, and the settings that the server was started with apply. */
  stored: Change | null;
  /** A `data:` URL. */
  logo: string | null;
  storedLogo: Change | null;
}

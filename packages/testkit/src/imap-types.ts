import type { AccessToken, Account, ServerOptions } from "./account.ts";
import type { KeyPair } from "./certificates.ts";
import type { Hoodiecrow } from "./hoodiecrow.ts";

export type ImapKind = "embedded" | "dovecot";
export type RawMail = string | Uint8Array;

export interface ImapOptions extends ServerOptions {
  /** Default: "embedded". */
  readonly kind?: ImapKind;
  /** False leaves IDLE out of the capabilities. */
  readonly idle?: boolean;
  /** Embedded only. */
  readonly accessToken?: AccessToken;
  /** Embedded only: advertises MESSAGELIMIT, and answers a fetch of more mails for the newest ones alone. */
  readonly messageLimit?: number;
  /** Embedded only: further hoodiecrow plugins, such as "ID", or a function that scripts the server. */
  readonly plugins?: readonly (string | ((server: Hoodiecrow) => void))[];
}

export type ImapSettings = ImapOptions & Required<ServerOptions> & { readonly certificate: KeyPair };

export interface ImapServer extends Account {
  /** Adds mail to INBOX, in order. */
  deliver(raw: RawMail | readonly RawMail[]): Promise<void>;
  expunge(uid: number): Promise<void>;
  /** The flags of each mail by UID, without \Recent. */
  flags(): Promise<Record<number, string[]>>;
  /** Cuts the connections, changes UIDVALIDITY and numbers the mail anew from 1. */
  resetUidValidity(): Promise<void>;
  cutConnections(): Promise<void>;
  close(): Promise<void>;
  /** Embedded only: each password or access token that was sent, right or wrong. */
  readonly logins?: string[];
  /** Embedded only: each command line that was sent. */
  readonly commands?: string[];
  /** Embedded only: the hoodiecrow server, to script quirks. */
  readonly server?: Hoodiecrow;
}

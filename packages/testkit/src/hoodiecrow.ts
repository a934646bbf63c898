// hoodiecrow-imap ships no types. These cover what the kit and scripted quirks use.
import type { EventEmitter } from "node:events";
import type { Server, Socket } from "node:net";

export interface Command {
  tag: string;
  command: string;
  attributes?: { type: string; value: string }[];
}

export interface Connection {
  socket: Socket | null;
  state: string;
  directNotifications: boolean;
  inputHandler: false | ((line: string) => void);
  scheduleCommand(line: string): void;
  processNotifications(): void;
  send(response: object, description?: string, command?: Command, line?: string): void;
}

export type CommandHandler = (connection: Connection, command: Command, line: string, done: () => void) => void;

export interface Response {
  tag: string;
  attributes?: object[];
}

export interface Message {
  uid: number;
  flags: string[];
  raw: string;
  internaldate: string;
  ghost?: boolean;
}

export interface Mailbox {
  uidvalidity: number;
  uidnext: number;
  messages: Message[];
}

export interface Hoodiecrow extends EventEmitter {
  server: Server;
  users: Record<string, { password: string }>;
  connectionHandlers: ((connection: Connection) => void)[];
  outputHandlers: ((connection: Connection, response: Response, description: string, command?: Command) => void)[];
  registerCapability(name: string, offered?: (connection: Connection) => boolean): void;
  getCommandHandler(name: string): CommandHandler;
  setCommandHandler(name: string, handler: CommandHandler): void;
  getMailbox(path: string): Mailbox;
  /** Pairs of sequence number and mail, ascending. */
  getMessageRange(mailbox: unknown, set: string, byUid: boolean): [number, Message][];
  appendMessage(path: string, flags: string[], date: Date, raw: string): void;
  notify(response: object, mailbox: Mailbox): void;
}

/** Why a mail cannot be read. The message is for its sender: the cause, and then what to do. */
export class Unreadable extends Error {
  constructor(why: string, advice = "send it again as a new, simple mail", options?: ErrorOptions) {
    super(`${why}; ${advice}`, options);
  }
}

export const encrypted = () => new Unreadable("it is encrypted", "send it again without encryption");

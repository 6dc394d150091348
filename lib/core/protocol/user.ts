/** Someone who has signed in. */
export interface User {
  /** The identity provider's `sub`, which stays the same when their address changes. */
  id: string;
  /** Verified, and in small letters. */
  email: string;
  name?: string;
}

/** Who sent a request. */
export interface Caller {
  /** Names what is theirs: the person's key where people sign in, and otherwise the id in the browser's cookie. */
  visitor: string;
  user?: User;
}

/** What the page is told about them. */
export interface Account extends Omit<User, 'id'> {
  /** Names what is theirs, in the browser and on the server. It grants nothing. */
  visitor: string;
  admin: boolean;
}

/** A page sends its account's `visitor` in this header, and is refused once someone else has signed in. */
export const ACCOUNT_HEADER = 'x-infly-account';

/** Someone who has signed in. */
export interface User {
  /** The identity provider's `sub`, which stays the same when their address changes. */
  id: string;
  /** Verified, and in small letters. */
  email: string;
  name?: string;
}

/** What the page is told about them. */
export interface Account extends Omit<User, 'id'> {
  /** Names what is theirs, in the browser and on the server. It grants nothing. */
  key: string;
  admin: boolean;
}

/** A page sends its account's key in this header, and is refused once someone else has signed in. */
export const ACCOUNT_HEADER = 'x-infly-account';

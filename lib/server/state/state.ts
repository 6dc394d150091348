export interface Count {
  value: number;
  expiresInMs: number;
}

/** What instances must agree on. Every key expires, and any call may fail if Redis is down. */
export interface State {
  /** The expiry is set when the counter is made, and adding doesn't move it. */
  add(key: string, amount: number, ttlMs: number): Promise<Count>;
  set(key: string, value: string, ttlMs: number): Promise<void>;
  get(...keys: string[]): Promise<(string | undefined)[]>;
  /** Reads and deletes in one step, so only one caller ever gets the value. */
  take(key: string): Promise<string | undefined>;
  /** After a broken connection, the item may be there twice. */
  append(key: string, item: string, ttlMs: number): Promise<void>;
  itemsFrom(key: string, index: number): Promise<string[]>;
}

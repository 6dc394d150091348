/** What instances must agree on. Every key expires. */
export interface State {
  /** Adds to a counter and returns its new value. The expiry is set when the counter is made. */
  add(key: string, amount: number, ttlMs: number): Promise<number>;
}

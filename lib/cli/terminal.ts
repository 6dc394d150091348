export interface Terminal {
  print(text: string): void;
  /** A line that the next output replaces. */
  status(text: string): void;
}

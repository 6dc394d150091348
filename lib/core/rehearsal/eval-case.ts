export interface ExpectedCall {
  tool: string;
  /** Only the arguments that matter. Any others may be anything. */
  args?: Record<string, unknown>;
  /** The model may make this call or leave it out. */
  optional?: boolean;
}

export interface EvalCase {
  prompt: string;
  /** Asked first, in the same conversation. Their calls are not judged. */
  earlier?: string[];
  /** In any order. Any other call is a wrong one. */
  calls: ExpectedCall[];
}

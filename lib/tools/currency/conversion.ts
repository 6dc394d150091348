export interface RateQuery {
  from: string;
  to: string;
  date?: string;
}

/** `from` units of one currency are worth `to` units of the other. As a pair, nothing is rounded. */
export interface Quote {
  from: number;
  to: number;
  date?: string;
}

export interface Conversion {
  source: 'frankfurter' | 'sample';
  amount: number;
  from: string;
  to: string;
  rate: number;
  /** The day that the rate was published for. Sample rates have none. */
  date?: string;
  /** Decimal digits, rounded to the currency's smallest unit. */
  converted: string;
}

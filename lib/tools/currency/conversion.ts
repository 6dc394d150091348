export interface RateQuery {
  from: string;
  to: string;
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

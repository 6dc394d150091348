/** One request to the geocoder. */
export interface Query {
  name: string;
  language: 'en' | 'zh';
  countryCode?: string;
}

/** One way to understand what was written: a place to look for, and what would count as it. */
export interface Interpretation {
  /** Spellings of the one name, likeliest first. */
  queries: Query[];
  /** Regions that the place must lie in. */
  within: string[];
  /** Set when the name is a famous one or a guess, so that a village of that name won't do. */
  citiesOnly?: boolean;
  /** Set when the name is all that was written, so "Frankfurt" may be Frankfurt am Main. */
  loose?: boolean;
  /** Set when part of the text was dropped, as the district of an address is. */
  approximate?: boolean;
  /** The Chinese name to show, for a place that may be found by its Latin one. */
  name?: string;
}

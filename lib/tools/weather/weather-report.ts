import type { Place, PlaceName } from './places/place';

export type Unit = 'c' | 'f';

/** Dates and times are the place's own, with no offset. A missing reading is null. */
export interface Forecast {
  now: {
    time: string;
    temperature: number | null;
    feelsLike: number | null;
    humidity: number | null;
    windKmh: number | null;
    code: number | null;
    isDay: boolean;
  };
  days: {
    date: string;
    code: number | null;
    low: number | null;
    high: number | null;
    rainChance: number | null;
  }[];
}

export interface WeatherReport extends Forecast {
  source: 'open-meteo' | 'sample';
  place: PlaceName & Partial<Place>;
  unit: Unit;
}

export const FORECAST_DAYS = 7;

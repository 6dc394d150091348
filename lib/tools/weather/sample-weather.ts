import { createHash } from 'node:crypto';
import { readClock } from '../time/read-clock';
import { FORECAST_DAYS, type Forecast, type Unit, type WeatherReport } from './weather-report';

type SamplePlace = WeatherReport['place'];

const DAY_MS = 86_400_000;
/** From dry to wet, as WMO codes; fair days come up more often. */
const SKIES = [0, 0, 1, 1, 2, 2, 2, 3, 61, 80, 63];
const SNOW_FOR_RAIN: Record<number, number> = { 61: 71, 80: 85, 63: 73 };

/** Invented readings that suit the latitude, season and hour, and repeat for a place and date. */
export function sampleWeather(place: SamplePlace, unit: Unit, instant: Date): Forecast {
  const { localTime } = readClock(place.timeZone ?? 'UTC', instant);
  const today = Date.parse(localTime.slice(0, 10));
  const hour = Number(localTime.slice(11, 13));
  const inUnit = (celsius: number) => Math.round(unit === 'c' ? celsius : celsius * 1.8 + 32);

  const { low, high, code, wetness, windKmh } = sampleDay(place, today);
  const warmth = (1 + Math.cos(((hour - 15) / 24) * 2 * Math.PI)) / 2;
  const temperature = low + (high - low) * warmth;
  return {
    now: {
      time: localTime.slice(0, 16),
      temperature: inUnit(temperature),
      feelsLike: inUnit(temperature + (temperature > 26 ? 1 + 3 * wetness : -windKmh / 8)),
      humidity: Math.round(48 + 42 * wetness - 10 * warmth),
      windKmh,
      code,
      isDay: hour >= 6 && hour < 18,
    },
    days: Array.from({ length: FORECAST_DAYS }, (_, index) => {
      const day = sampleDay(place, today + index * DAY_MS);
      return {
        date: day.date,
        code: day.code,
        low: inUnit(day.low),
        high: inUnit(day.high),
        rainChance: 5 * Math.round(18 * day.wetness ** 3),
      };
    }),
  };
}

function sampleDay(place: SamplePlace, time: number) {
  const date = new Date(time).toISOString().slice(0, 10);
  const seed = place.latitude ?? place.name;
  const dice = (salt: string) =>
    createHash('sha256').update(`${seed} ${salt}`).digest().readUInt8() / 256;

  const wetness = dice(`${date} sky`);
  const spell = 2.5 * Math.sin(time / DAY_MS / 1.4 + 6 * dice('phase'));
  const mean = seasonalMean(place, time) + spell + 2 * (dice(date) - 0.5);
  const halfRange = 5 - 2.5 * wetness;
  const sky = SKIES[Math.floor(wetness * SKIES.length)] ?? 0;
  return {
    date,
    wetness,
    low: mean - halfRange,
    high: mean + halfRange,
    code: mean < 1 ? (SNOW_FOR_RAIN[sky] ?? sky) : sky,
    windKmh: Math.round(5 + 17 * dice(`${date} wind`)),
  };
}

/** Oceans temper the west of a northern continent, and its east has the extremes. */
function harshnessAt(latitude: number, longitude: number): number {
  if (longitude > -117 && longitude < -55) return 0.75;
  if (longitude > 128 && latitude < 42) return 0.55;
  return longitude > 85 || (longitude > 30 && latitude > 45) ? 1 : 0;
}

function seasonalMean({ latitude = 32, longitude = 115 }: SamplePlace, time: number): number {
  const fromTropics = Math.max(0, Math.abs(latitude) - 14);
  const harshness = latitude > 0 ? harshnessAt(latitude, longitude) : 0;
  const yearly = 28 - fromTropics * (0.46 + 0.16 * harshness);
  const swing = Math.min(8 + 11 * harshness, 1 + fromTropics * (0.24 + 0.36 * harshness));
  const sinceMidwinter = ((time / DAY_MS - 18) / 365.25) * 2 * Math.PI;
  return yearly - Math.sign(latitude) * swing * Math.cos(sinceMidwinter);
}

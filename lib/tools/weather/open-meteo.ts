import 'server-only';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { OpenMeteoSettings } from '../services';
import type { Query } from './places/interpretation';
import type { Place } from './places/place';
import type { Candidate } from './places/resolve-place';
import { weatherError } from './weather-error';
import { FORECAST_DAYS, type Forecast, type Unit } from './weather-report';

const MINUTE = 60_000;
/** Open-Meteo refuses an address's sixth request in flight. */
const MAX_IN_FLIGHT = 4;

const optional = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);
const reading = z.number().nullable().catch(null);
const series = z.array(reading).catch([]);

const placesReply = z.object({
  results: z
    .array(
      z.object({
        name: z.string(),
        latitude: z.number(),
        longitude: z.number(),
        feature_code: optional(z.string()),
        country_code: optional(z.string()),
        admin1: optional(z.string()),
        admin2: optional(z.string()),
        timezone: optional(z.string()),
        population: optional(z.number()),
      }),
    )
    .default([]),
});

const current = {
  temperature_2m: reading,
  apparent_temperature: reading,
  relative_humidity_2m: reading,
  weather_code: reading,
  wind_speed_10m: reading,
  is_day: reading,
};
const daily = {
  weather_code: series,
  temperature_2m_min: series,
  temperature_2m_max: series,
  precipitation_probability_max: series,
};
const forecastReply = z.object({
  current: z.object({ time: z.iso.datetime({ local: true }), ...current }),
  daily: z.object({ time: z.array(z.iso.date()), ...daily }),
});

export function createOpenMeteo(config: OpenMeteoSettings, timeoutMs = 8000) {
  const apiKey = config.OPEN_METEO_API_KEY;
  const paid = apiKey ? 'customer-' : '';
  const placesUrl =
    config.OPEN_METEO_GEOCODING_URL ?? `https://${paid}geocoding-api.open-meteo.com/v1/search`;
  const forecastUrl =
    config.OPEN_METEO_FORECAST_URL ?? `https://${paid}api.open-meteo.com/v1/forecast`;
  const limit = pLimit(MAX_IN_FLIGHT);
  const cache = new LRUCache<string, object>({ max: 500 });

  /** Errors keep no `cause`: it could quote the URL, and with it the key. */
  async function request(url: URL, signal: AbortSignal): Promise<unknown> {
    const timeout = AbortSignal.timeout(timeoutMs);
    let response: Response;
    try {
      response = await fetch(url, { signal: AbortSignal.any([signal, timeout]) });
    } catch {
      signal.throwIfAborted();
      throw weatherError('weather-unreachable');
    }
    const body = await response.json().catch(() => undefined);
    signal.throwIfAborted();
    if (response.ok) return body;

    const reason = `HTTP ${response.status} ${body?.reason ?? ''}`.trim();
    const detail = (apiKey ? reason.replaceAll(apiKey, '…') : reason).slice(0, 200);
    if (response.status === 429) throw weatherError('weather-busy', { detail });
    throw weatherError(response.status < 500 ? 'weather-refused' : 'weather-unreachable', {
      detail,
    });
  }

  async function get<T extends object>(
    base: string,
    query: Record<string, string | number | undefined>,
    { schema, ttl, signal }: { schema: z.ZodType<T>; ttl: number; signal: AbortSignal },
  ): Promise<T> {
    const url = new URL(base);
    for (const [name, value] of Object.entries({ ...query, apikey: apiKey })) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const cached = cache.get(url.href);
    if (cached) return cached as T;

    const reply = schema.safeParse(await limit(request, url, signal));
    if (!reply.success) throw weatherError('weather-unreadable');
    cache.set(url.href, reply.data, { ttl });
    return reply.data;
  }

  return {
    async search(query: Query, signal: AbortSignal): Promise<Candidate[]> {
      const options = { schema: placesReply, ttl: 24 * 60 * MINUTE, signal };
      // As many as it will give, because villages can outrank the city of their name.
      return (await get(placesUrl, { ...query, count: 100 }, options)).results;
    },

    async forecast({ latitude, longitude }: Place, unit: Unit, signal: AbortSignal) {
      const query = {
        latitude,
        longitude,
        timezone: 'auto',
        temperature_unit: unit === 'c' ? 'celsius' : 'fahrenheit',
        forecast_days: FORECAST_DAYS,
        current: Object.keys(current).join(),
        daily: Object.keys(daily).join(),
      };
      const options = { schema: forecastReply, ttl: 5 * MINUTE, signal };
      return toForecast(await get(forecastUrl, query, options));
    },
  };
}

function toForecast({ current, daily }: z.infer<typeof forecastReply>): Forecast {
  return {
    now: {
      time: current.time,
      temperature: current.temperature_2m,
      feelsLike: current.apparent_temperature,
      humidity: current.relative_humidity_2m,
      windKmh: current.wind_speed_10m,
      code: current.weather_code,
      isDay: current.is_day !== 0,
    },
    days: daily.time.slice(0, FORECAST_DAYS).map((date, index) => ({
      date,
      code: daily.weather_code[index] ?? null,
      low: daily.temperature_2m_min[index] ?? null,
      high: daily.temperature_2m_max[index] ?? null,
      rainChance: daily.precipitation_probability_max[index] ?? null,
    })),
  };
}

import type { Services } from '@/lib/tools/services';
import { type Config, hasRealModel } from './config';

/** Only the scripted model gets sample data unasked, and not even it once a service is named. */
export function chooseServices(config: Config): Services {
  const { OPEN_METEO_API_KEY, OPEN_METEO_GEOCODING_URL, OPEN_METEO_FORECAST_URL } = config;
  const scripted = !hasRealModel(config);
  const sampleWeather = config.WEATHER_SOURCE ? config.WEATHER_SOURCE === 'sample' : scripted;
  return {
    weather: sampleWeather
      ? 'sample'
      : { OPEN_METEO_API_KEY, OPEN_METEO_GEOCODING_URL, OPEN_METEO_FORECAST_URL },
    rates: scripted && !config.FRANKFURTER_URL ? 'sample' : { url: config.FRANKFURTER_URL },
  };
}

/** Where the built-in tools get their data, as the owner has configured it. */
export interface Services {
  weather: 'sample' | OpenMeteoSettings;
  rates: 'sample' | { url?: string };
}

export interface OpenMeteoSettings {
  OPEN_METEO_API_KEY?: string;
  OPEN_METEO_GEOCODING_URL?: string;
  OPEN_METEO_FORECAST_URL?: string;
}

export interface PlaceName {
  name: string;
  region?: string;
  countryCode?: string;
}

export interface Place extends PlaceName {
  latitude: number;
  longitude: number;
  timeZone?: string;
  /** What was asked for was a part of this place, or a region around it. */
  approximate: boolean;
  /** Other places of that name and of comparable size. */
  namesakes: PlaceName[];
}

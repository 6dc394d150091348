import { dateFormat } from './date-format';

/** Models reach for Asia/Beijing, which does not exist. */
export function tidyZone(zone: string): string {
  return zone.replaceAll(' ', '_').replace(/^Asia\/Beijing$/i, 'Asia/Shanghai');
}

export function isTimeZone(timeZone: string): boolean {
  try {
    dateFormat(timeZone);
    return true;
  } catch {
    return false;
  }
}

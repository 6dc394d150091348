/** Puts commas in a decimal's whole part. It stays text, so no digit is lost. */
export function groupDigits(decimal: string): string {
  return decimal.replace(/\d{1,100}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

import type { Endpoint } from './endpoint';

/** Any other parameter may be a credential, whatever its name or length. */
const HARMLESS = /(^|[-_])(version|ver|v|model|deployment|region|location|alt|format|stream)$/i;

/** Where a request goes, as a browser may be told: `${NAME}` stands for each possible secret. */
export function shownAddress(endpoint: Endpoint, url: string) {
  const { origin, pathname, searchParams } = new URL(url);
  const keyVariable = endpoint.apiKey ? (endpoint.keyVariable ?? 'API_KEY') : '';
  const variable = (name: string) => `\${${name.replace(/\W/g, '_')}}`;

  const query = [...searchParams].map(([name, value]) => {
    // With no value, the name may be the token.
    if (!value) return variable('QUERY_TOKEN');
    const start = `${encodeURIComponent(name)}=`;
    if (value === endpoint.apiKey) return start + variable(keyVariable);
    if (HARMLESS.test(name)) return start + encodeURIComponent(value);
    return start + variable(`QUERY_${name.toUpperCase()}`);
  });
  return { url: [origin + pathname, query.join('&')].filter(Boolean).join('?'), keyVariable };
}

const KEY_VARIABLE = 'INF_OPENAPI_API_KEY';

type Body = Record<string, unknown>;

const shellQuote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

/** The body goes in a quoted here-document, where the shell expands nothing and sets no size limit. */
export function toCurl(url: string, body: Body): string {
  return [
    `curl --no-buffer ${shellQuote(url)} \\`,
    `  --header "Authorization: Bearer $${KEY_VARIABLE}" \\`,
    `  --header 'Content-Type: application/json' \\`,
    `  --data-binary @- <<'END_OF_REQUEST'`,
    JSON.stringify(body, null, 2),
    'END_OF_REQUEST',
    '',
  ].join('\n');
}

export function toPython(url: string, body: Body): string {
  const parameters = Object.entries(body).map(
    ([name, value]) => `    ${name}=${literal(value, '    ')},`,
  );
  return [
    'import os',
    'from openai import OpenAI',
    '',
    'client = OpenAI(',
    `    base_url=${literal(url.replace(/\/chat\/completions$/, ''))},`,
    `    api_key=os.environ["${KEY_VARIABLE}"],`,
    ')',
    '',
    'response = client.chat.completions.create(',
    ...parameters,
    ')',
    '',
    body.stream
      ? 'for chunk in response:\n    print(chunk.to_json(indent=None))'
      : 'print(response.to_json())',
    '',
  ].join('\n');
}

/** JSON's strings and numbers are Python's too. Only its three keywords differ. */
function literal(value: unknown, indent = ''): string {
  const keywords: Record<string, string> = { true: 'True', false: 'False', null: 'None' };
  return JSON.stringify(value, null, 4)
    .replace(/(true|false|null)(?=,?(\n|$))/g, (keyword) => keywords[keyword] ?? keyword)
    .replaceAll('\n', `\n${indent}`);
}

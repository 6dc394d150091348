const INFLY_KEY = 'INF_OPENAPI_API_KEY';
/** Stands for a secret in an address, which is read from the environment as the key is. */
const VARIABLE = /\$\{(\w+)\}/g;

/** OpenAI's client refuses any other as a keyword. */
const CLIENT_PARAMETERS =
  /^(model|messages|tools|tool_choice|stream(_options)?|temperature|top_p|max_(completion_)?tokens)$/;

type Body = Record<string, unknown>;

const shellQuote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

/** The body goes in a quoted here-document, where the shell expands nothing and sets no size limit. */
export function toCurl(url: string, body: Body, keyVariable = INFLY_KEY): string {
  const address = shellQuote(url).replace(VARIABLE, (_, name) => `'"$${name}"'`);
  return [
    `curl --no-buffer ${address.replace(/"''$/, '"')} \\`,
    ...(keyVariable ? [`  --header "Authorization: Bearer $${keyVariable}" \\`] : []),
    `  --header 'Content-Type: application/json' \\`,
    `  --data-binary @- <<'END_OF_REQUEST'`,
    JSON.stringify(body, null, 2),
    'END_OF_REQUEST',
    '',
  ].join('\n');
}

export function toPython(url: string, body: Body, keyVariable = INFLY_KEY): string {
  const [path = '', search] = url.split('?');
  const query = [...new URLSearchParams(search)].map((pair) => pair.map(pythonText).join(': '));
  const own = Object.entries(body).filter(([name]) => CLIENT_PARAMETERS.test(name));
  const extra = Object.entries(body).filter(([name]) => !CLIENT_PARAMETERS.test(name));
  if (extra.length > 0) own.push(['extra_body', Object.fromEntries(extra)]);
  const parameters = own.map(([name, value]) => `    ${name}=${literal(value, '    ')},`);
  return [
    'import os',
    'from openai import OpenAI',
    '',
    'client = OpenAI(',
    `    base_url=${literal(path.replace(/\/chat\/completions$/, ''))},`,
    // The client insists on a key.
    `    api_key=${keyVariable ? fromEnvironment(keyVariable) : '"none"'},`,
    ...(search ? [`    default_query={${query.join(', ')}},`] : []),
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

const fromEnvironment = (name: string) => `os.environ["${name}"]`;

function pythonText(text: string): string {
  const [before, name, after] = text.split(VARIABLE);
  return name && !before && !after ? fromEnvironment(name) : literal(text);
}

/** JSON's strings and numbers are Python's too. Only its three keywords differ. */
function literal(value: unknown, indent = ''): string {
  const keywords: Record<string, string> = { true: 'True', false: 'False', null: 'None' };
  return JSON.stringify(value, null, 4)
    .replace(/(true|false|null)(?=,?(\n|$))/g, (keyword) => keywords[keyword] ?? keyword)
    .replaceAll('\n', `\n${indent}`);
}

import type { AppError } from '@/lib/core/errors/app-error';
import { modelError } from '@/lib/core/errors/model';
import { asText, isObject, parseJson } from '@/lib/core/json/parse-json';
import type { Endpoint } from './endpoint';

const MAX_DETAIL_LENGTH = 400;
const ASSUMED_WAIT_SECONDS = 60;
/** Pydantic's errors go on to quote the conversation, whose words must not be taken for a cause. */
const ECHO = /(['"]input['"]:|input_value=).*/s;

/** Infly documents no error bodies, so causes are known by the words that servers tend to use. */
const CAUSES = [
  [
    'no-balance',
    /insufficient.(balance|quota|credit|funds)|arrear|out of credit|balance is|余额|欠费|额度不足/i,
  ],
  [
    'model-region',
    /unsupported.country|(country|region|territory|location).{0,40}not (supported|available)|not available in your (country|region)|地区.{0,10}不/i,
  ],
  ['tools-not-enabled', /enable-auto-tool-choice|tool-call-parser|--jinja/i],
  [
    'tools-not-supported',
    /no endpoints found that support tool|(does not|doesn't) support (tool|function)|不支持.{0,6}(工具|函数)/i,
  ],
  ['model-rate-limit', /rate.?limit|too many requests|限流|频率|频繁/i],
  [
    'context-length',
    /context.(length|window|size|limit)|max(imum)?.(model|sequence).len|(prompt|input|messages?).{0,20}(too long|exceed)|too many tokens|token count.{0,20}exceed|input length|token limit|上下文|(输入|长度).{0,12}(过长|超)/i,
  ],
  [
    'moderation',
    /moderation|content.(filter|policy|management|exists risk)|data.?inspection|inappropriate|sensitive (content|word|info)|敏感|违规|审核|不安全/i,
  ],
  [
    'unknown-model',
    /model_not_found|supported (api )?model names|(unknown|invalid|no such) model|\bmodel\b.{0,80}(not found|not exist)|模型.{0,40}不存在/i,
  ],
  [
    'bad-key',
    /(invalid|incorrect).{0,12}(api.?key|access token)|unauthorized|authentication|鉴权|认证失败|(密钥|令牌).{0,6}(无效|错误)|无效的(密钥|令牌)/i,
  ],
] as const;

/** A server's refusal, in an error response or inside a 200. It may quote the key. */
export class Rejection extends Error {
  readonly status: number;
  readonly code: Parameters<typeof modelError>[0];
  readonly retryAfterSeconds?: number;
  /** The server's words about the request, without any that it quotes from the conversation. */
  readonly complaint: string;

  constructor(
    body: string,
    readonly http?: { status: number; retryAfterSeconds?: number },
    code?: Rejection['code'],
  ) {
    const { message, labels, status } = readErrorBody(body);
    super(message);
    this.status = http?.status ?? status ?? 500;
    this.complaint = `${labels} ${message.slice(0, 2000).replace(ECHO, '')}`;
    this.code = code ?? findCause(this.status, this.complaint);
    // Gemini sends no Retry-After header.
    const wait = this.complaint.match(/retry in ([\d.]+) ?s/i)?.[1];
    this.retryAfterSeconds = http?.retryAfterSeconds ?? (wait ? Number(wait) : undefined);
  }

  explain(endpoint: Endpoint): AppError {
    const words = withoutSecrets(this.message, endpoint);
    const detail = [this.http && `HTTP ${this.status}`, words.slice(0, MAX_DETAIL_LENGTH)];
    const seconds = Math.max(1, Math.ceil(this.retryAfterSeconds ?? ASSUMED_WAIT_SECONDS));
    return modelError(this.code, {
      values: { ...endpoint.settings, name: endpoint.model, seconds },
      retryAfterSeconds: this.code === 'model-rate-limit' ? seconds : undefined,
      detail: detail.filter(Boolean).join(': '),
    });
  }
}

/** Some servers take their key in the address, and quote the address in a refusal. */
function withoutSecrets(words: string, { apiKey, baseUrl }: Endpoint): string {
  const values = [...new URL(baseUrl).searchParams.values()].filter(({ length }) => length >= 8);
  return [apiKey ?? [], values, values.map(encodeURIComponent)]
    .flat()
    .reduce((safe, secret) => safe.replaceAll(secret, '[key]'), words);
}

function findCause(status: number, words: string): Rejection['code'] {
  if (status === 401) return 'bad-key';
  if (status === 402) return 'no-balance';
  const named = CAUSES.find(([, pattern]) => pattern.test(words))?.[0];
  if (status === 429) return named === 'no-balance' ? named : 'model-rate-limit';
  if (named) return named;
  if (status === 403) return 'model-forbidden';
  if (status === 404 || status === 405) return 'wrong-endpoint';
  if (status === 413) return 'context-length';
  return status >= 500 || status === 408 || status === 409 ? 'model-failed' : 'model-rejected';
}

function readErrorBody(body: string): { message: string; labels: string; status?: number } {
  const [json] = [parseJson(body)].flat();
  // A gateway's HTML page says nothing that its status does not.
  if (!isObject(json)) return { message: /^\s*</.test(body) ? '' : body.trim(), labels: '' };

  const error = isObject(json.error) ? json.error : json;
  const said = error.message ?? error.msg ?? error.detail ?? error.error ?? json;
  // OpenRouter's own message is only "Provider returned error".
  const { raw } = Object(error.metadata);
  const code = Number(error.code ?? error.status);
  return {
    message: [said, raw].flatMap((words) => (words ? asText(words) : [])).join(': '),
    labels: [error.code, error.type, error.param]
      .filter((label) => typeof label === 'string')
      .join(' '),
    status: code >= 400 && code < 600 ? code : undefined,
  };
}

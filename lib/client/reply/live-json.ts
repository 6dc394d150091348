import { Tokenizer, TokenType } from '@streamparser/json';

interface NodeBase {
  /** Still being written: `12` may be on its way to `12000`. */
  open: boolean;
  /** Changes whenever the node or anything in it does, so finished parts need no new render. */
  revision: number;
}

export interface ScalarNode extends NodeBase {
  kind: 'string' | 'number' | 'boolean' | 'null';
  text: string;
}

export interface ObjectNode extends NodeBase {
  kind: 'object';
  /** A key is here as soon as it is whole, which is before its value begins. */
  entries: Map<string, JsonNode | undefined>;
  lastKey?: string;
}

export interface ArrayNode extends NodeBase {
  kind: 'array';
  items: JsonNode[];
  /** Every key of the objects in it, in order of first appearance. */
  keys: Set<string>;
  onlyObjects: boolean;
}

export type JsonNode = ScalarNode | ObjectNode | ArrayNode;

const MAX_DEPTH = 64;

const SCALAR_KINDS: Partial<Record<TokenType, ScalarNode['kind']>> = {
  [TokenType.STRING]: 'string',
  [TokenType.NUMBER]: 'number',
  [TokenType.TRUE]: 'boolean',
  [TokenType.FALSE]: 'boolean',
  [TokenType.NULL]: 'null',
};

/** Keeps a number as it was written: `1.` and `1.50` are not yet, or not just, 1 and 1.5. */
class VerbatimTokenizer extends Tokenizer {
  constructor() {
    super({ emitPartialTokens: true });
    // Its own decoder drops every U+FEFF as a byte order mark, and has no option not to.
    Reflect.get(this, 'bufferedString').decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  }

  protected override parseNumber(text: string) {
    return text as unknown as number;
  }
}

/** JSON as a tree that grows with its text. Each character is read once. It is for display only. */
export class LiveJson {
  root?: JsonNode;
  /** The text stopped being JSON. The tree keeps what came before. */
  broken = false;

  readonly #tokenizer = new VerbatimTokenizer();
  readonly #path: (ObjectNode | ArrayNode)[] = [];
  #scalar?: ScalarNode;
  #expectsKey = false;
  #revision = 0;

  constructor() {
    this.#tokenizer.onToken = ({ token, value, partial = false }) => {
      this.#revision++;
      for (const node of this.#path) node.revision = this.#revision;
      this.#take(token, String(value), partial);
    };
  }

  write(fragment: string): this {
    // The tokenizer reports nothing while inside an escape, which would hide the text before it.
    const cut = Math.max(fragment.lastIndexOf('\\'), 0);
    try {
      for (const piece of [fragment.slice(0, cut), fragment.slice(cut)]) {
        if (piece && !this.broken) this.#tokenizer.write(piece);
      }
    } catch {
      this.broken = true;
    }
    return this;
  }

  #take(token: TokenType, text: string, partial: boolean) {
    const parent = this.#path.at(-1);
    const base = { open: true, revision: this.#revision };
    const kind = SCALAR_KINDS[token];

    if (kind && parent?.kind === 'object' && this.#expectsKey) {
      if (!partial) this.#addKey(parent, text);
    } else if (kind) {
      const scalar = this.#scalar ?? this.#attach({ ...base, kind, text });
      Object.assign(scalar, base, { text, open: partial });
      this.#scalar = partial ? scalar : undefined;
    } else if (token === TokenType.LEFT_BRACE) {
      this.#enter({ ...base, kind: 'object', entries: new Map() });
    } else if (token === TokenType.LEFT_BRACKET) {
      this.#enter({ ...base, kind: 'array', items: [], keys: new Set(), onlyObjects: true });
    } else if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) {
      if (parent) parent.open = false;
      this.#path.pop();
    } else {
      this.#expectsKey = token === TokenType.COMMA;
    }
  }

  #addKey(object: ObjectNode, key: string) {
    object.entries.set(key, undefined);
    object.lastKey = key;
    const list = this.#path.at(-2);
    if (list?.kind === 'array') list.keys.add(key);
  }

  #enter(node: ObjectNode | ArrayNode) {
    if (this.#path.length === MAX_DEPTH) throw new RangeError('JSON nests too deeply');
    this.#path.push(this.#attach(node));
    this.#expectsKey = true;
  }

  #attach<Node extends JsonNode>(node: Node): Node {
    const parent = this.#path.at(-1);
    if (parent?.kind === 'array') {
      parent.items.push(node);
      parent.onlyObjects &&= node.kind === 'object';
    } else if (parent?.lastKey !== undefined) {
      parent.entries.set(parent.lastKey, node);
    } else if (this.root) {
      throw new SyntaxError('A value has no key');
    } else {
      this.root = node;
    }
    return node;
  }
}

/** The plain value of everything that is finished. A scalar still being written is left out. */
export function finishedValue(node: JsonNode | undefined): unknown {
  if (node?.kind === 'array') {
    return node.items.map(finishedValue).filter((value) => value !== undefined);
  }
  if (node?.kind === 'object') {
    const entries = [...node.entries].map(([key, child]) => [key, finishedValue(child)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (!node || node.open) return undefined;
  return node.kind === 'string' ? node.text : JSON.parse(node.text);
}

/** The parts of an OpenAPI 3.1 or 3.2 document that calls are made from. Any of them may be a `$ref`. */
export interface OpenApiDocument {
  servers?: Server[];
  paths?: Record<string, PathItem>;
}

export interface Server {
  url: string;
  variables?: Record<string, { default?: string }>;
}

export const METHODS = [
  'get',
  'head',
  'post',
  'put',
  'patch',
  'delete',
  'options',
  'trace',
  'query',
] as const;

export type PathItem = Pick<OperationObject, 'parameters' | 'servers'> &
  Partial<Record<(typeof METHODS)[number], OperationObject>> & {
    additionalOperations?: Record<string, OperationObject>;
  };

export interface OperationObject {
  operationId?: string;
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: Parameter[];
  requestBody?: { required?: boolean; description?: string; content?: Content };
  servers?: Server[];
}

export interface Style {
  style?: string;
  explode?: boolean;
}

export interface Parameter extends Style {
  name: string;
  in: 'path' | 'query' | 'querystring' | 'header' | 'cookie';
  required?: boolean;
  description?: string;
  schema?: unknown;
  content?: Content;
}

export type Content = Record<string, { schema?: unknown; encoding?: Record<string, Style> }>;

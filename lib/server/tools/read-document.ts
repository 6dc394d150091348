import type { RunContext } from '@/lib/server/runner/setup';
import 'server-only';
import { z } from 'zod';
import { defineTool } from '@/lib/tools/define-tool';
import { omitBlanks } from '@/lib/tools/omit-blanks';

const place = z.number().min(1).optional();

const input = z.object({
  document: z.string().meta({ description: 'Such as d1', label: { en: 'Document', zh: '文档' } }),
  query: z
    .string()
    .max(1000)
    .optional()
    .meta({
      description: 'Words to search for, in the language of the document',
      label: { en: 'Search for', zh: '查找内容' },
    }),
  page: place.meta({ label: { en: 'From page', zh: '起始页' } }),
  passage: place.meta({ label: { en: 'From passage', zh: '起始段' } }),
});

export const readDocument = defineTool({
  name: 'read_document',
  title: { en: 'Read document', zh: '阅读文档' },
  description:
    'Search a document for the passages that match a query, or without one read on from a page or passage. Cite the page of what you use, as in (p. 12).',
  input: z.preprocess(omitBlanks, input),
  readOnly: true,
  holdsNoData: true,
  isOfUse: ({ documents }) => documents > 0,
  run: ({ document, ...request }, { data, signal }: RunContext) =>
    data.readDocument(document, request, signal),
});

import { useLocale } from '@/components/locale';
import type { ScalarNode } from '@/lib/client/reply/live-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { optionLabel } from '@/lib/core/schema/read-schema';
import { ScalarValue } from './scalar-value';

/** With more choices than this, only the chosen one is shown. */
const MAX_CHIPS = 6;

interface EnumChipsProps {
  schema: FieldSchema;
  node?: ScalarNode;
  field?: string;
  /** Leaves out the choices that were not taken. */
  compact?: boolean;
}

export function EnumChips({ schema, node, field, compact }: EnumChipsProps) {
  const locale = useLocale();
  const all = (schema.enum ?? []).filter((option) => option !== null).map(String);
  const options = compact || all.length > MAX_CHIPS ? [] : all;
  const chosen = node && chosenOption(options, node);

  const chip = (option: string, value?: ScalarNode) => {
    const label = optionLabel(schema, option, locale);
    return (
      <span
        key={option}
        className="chip relative"
        title={label && option}
        data-chosen={value && (value.open ? 'partly' : 'yes')}
      >
        <span className={label ? 'sr-only' : 'font-mono'}>
          {value ? <ScalarValue node={value} field={field} /> : option}
        </span>
        {label && <span aria-hidden={label.toLowerCase() === option}>{label}</span>}
      </span>
    );
  };

  return (
    <span className="inline-flex flex-wrap items-center gap-1.5 align-top">
      {options.map((option) => chip(option, option === chosen ? node : undefined))}
      {node && chosen === undefined && (node.text || !node.open) && chip(node.text, node)}
      {(!node || (node.open && !node.text)) && (
        <span className="value" data-field={field} data-open={node?.open} />
      )}
    </span>
  );
}

/** A half-written value lights a chip only once no other choice starts the same way. */
function chosenOption(options: string[], { text, open }: ScalarNode): string | undefined {
  if (options.includes(text)) return text;
  const candidates = open && text ? options.filter((option) => option.startsWith(text)) : [];
  return candidates.length === 1 ? candidates[0] : undefined;
}

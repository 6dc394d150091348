import { Search } from 'lucide-react';

interface RowFilterProps {
  label: string;
  value: string;
  onChange(value: string): void;
}

export function RowFilter({ label, value, onChange }: RowFilterProps) {
  return (
    <label className="relative @max-lg:order-last @max-lg:mr-1.5 @max-lg:mb-1.5 @lg:w-44 w-full">
      <Search className="pointer-events-none absolute inset-y-0 left-2.5 my-auto size-3.5 text-muted" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        className="input h-8 border-line pl-8"
      />
    </label>
  );
}

import { type Selection, switchState } from './switch-tools';
import { isWhole } from './use-sources';
import type { Switches } from './use-switches';

interface ToolSwitchProps {
  label: string;
  selections: Selection[];
  switches: Switches;
}

export function ToolSwitch({ label, selections, switches }: ToolSwitchProps) {
  const { supportsTools } = switches.model;
  const state = supportsTools && switchState(switches.disabled, selections);
  return (
    <label className="grid w-11 shrink-0 cursor-pointer place-items-center self-stretch">
      <input
        type="checkbox"
        aria-label={label}
        className="size-4"
        ref={(input) => {
          if (input) input.indeterminate = state === 'mixed';
        }}
        checked={state === true}
        disabled={!supportsTools || !selections.every(({ source }) => isWhole(source))}
        onChange={({ target }) => switches.set(selections, target.checked)}
      />
    </label>
  );
}

import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { ToolList } from '@/components/tools-panel/tool-list';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Slider } from '@/components/ui/slider';
import { useChat, useDeployment } from '@/components/use-chat';
import { changeSettings } from '@/lib/client/conversations/history/edit-conversation';
import { currentSettings } from '@/lib/client/conversations/state/chat-store';
import { localize } from '@/lib/core/i18n/locale';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { settingsMessages } from '@/lib/core/i18n/messages/settings';
import type { ChatSettings } from '@/lib/core/protocol/chat-request';
import { chosenModel } from '@/lib/core/protocol/deployment';
import { MAX_INSTRUCTIONS_LENGTH } from '@/lib/core/protocol/limits';

export default function SettingsDialog({ onClose }: { onClose(): void }) {
  const t = useMessages(settingsMessages);
  const { demoBadge, costUnknown } = useMessages(chatMessages);
  const locale = useLocale();
  const deployment = useDeployment();
  const settings = useChat(currentSettings);
  const model = chosenModel(deployment, settings);
  const { instructions = '', temperature } = settings;
  const change = (patch: ChatSettings) => changeSettings({ ...settings, ...patch });

  const footer = (
    <Button variant="primary" onClick={onClose}>
      {t.done}
    </Button>
  );
  return (
    <Dialog title={t.title} onClose={onClose} footer={footer}>
      <div className="grid gap-6 text-sm">
        <Group legend={t.model} hint={deployment.demo ? t.demoIgnores : undefined}>
          {deployment.models.map(({ id, label, supportsTools, context, price }) => (
            <Choice
              key={id}
              title={deployment.demo ? demoBadge : localize(label, locale)}
              id={id}
              facts={
                deployment.demo
                  ? undefined
                  : `${t.context(Math.round(context / 1000))} · ${price ? t.price(price.input, price.output) : costUnknown}`
              }
            >
              <input
                type="radio"
                name="model"
                checked={id === model.id}
                onChange={() => change({ model: id })}
              />
              <Badge tone={supportsTools ? 'accent' : 'neutral'} className="order-last">
                {supportsTools ? t.usesTools : t.noTools}
              </Badge>
            </Choice>
          ))}
        </Group>

        <label className="grid gap-2 font-medium">
          {t.instructions}
          <textarea
            name="instructions"
            rows={3}
            maxLength={MAX_INSTRUCTIONS_LENGTH}
            placeholder={t.instructionsHint}
            value={instructions}
            onChange={(event) => change({ instructions: event.target.value })}
            className="input py-2 font-normal leading-6"
          />
        </label>

        {model.takesTemperature ? (
          <Temperature value={temperature} onChange={(temperature) => change({ temperature })} />
        ) : (
          <p className="text-muted text-xs">{t.fixedTemperature}</p>
        )}

        <fieldset className="min-w-0">
          <legend className="mb-1 font-medium">{t.tools}</legend>
          <ToolList />
        </fieldset>
      </div>
    </Dialog>
  );
}

/** Until one is chosen none is sent, and the model's own applies, which we can't know. */
function Temperature({ value, onChange }: { value?: number; onChange(value?: number): void }) {
  const t = useMessages(settingsMessages);
  const unset = value === undefined;
  return (
    <div className="grid gap-1.5">
      <p className="flex min-h-8 items-center gap-2 font-medium pointer-coarse:min-h-11">
        <label htmlFor="temperature" className="flex-1">
          {t.temperature}
        </label>
        {!unset && (
          <Button variant="ghost" onClick={() => onChange(undefined)}>
            {t.reset}
          </Button>
        )}
        <span className={unset ? 'font-normal text-muted' : 'tabular-nums'}>
          {value?.toFixed(1) ?? t.modelDefault}
        </span>
      </p>
      <Slider
        id="temperature"
        max={1}
        step={0.1}
        value={value ?? 0.5}
        aria-valuetext={unset ? t.modelDefault : undefined}
        onChange={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        // The browser fires no change event when the person picks the value that the slider already shows.
        onPointerUp={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        className={unset ? 'opacity-40 grayscale' : undefined}
      />
      <p className="flex justify-between text-muted text-xs">
        <span>{t.precise}</span>
        <span>{t.varied}</span>
      </p>
    </div>
  );
}

function Group({ legend, hint, children }: { legend: string; hint?: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-2 font-medium">{legend}</legend>
      <div className="divide-y rounded-xl border">{children}</div>
      {hint && <p className="mt-2 text-muted text-xs">{hint}</p>}
    </fieldset>
  );
}

interface ChoiceProps {
  title: string;
  id: string;
  facts?: string;
  children: ReactNode;
}

function Choice({ title, id, facts, children }: ChoiceProps) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children.
    <label className="flex min-h-11 cursor-pointer items-center gap-3 px-3.5 py-2 [&>input]:size-4 [&>input]:shrink-0">
      {children}
      <span className="wrap-anywhere flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2">
        {title}
        {title !== id && <span className="font-mono text-muted text-xs">{id}</span>}
        {facts && <span className="w-full text-muted text-xs tabular-nums">{facts}</span>}
      </span>
    </label>
  );
}

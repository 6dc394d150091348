import { type ComponentProps, type ComponentType, useEffect, useState } from 'react';
import { Undrawn } from '@/components/tool-card/draw-boundary';
import type { ToolCard } from '@/components/tool-card/tool-card';

type Module = { ToolCard: ComponentType<ComponentProps<typeof ToolCard>> };

const UNAVAILABLE: Module = { ToolCard: ({ call }) => <Undrawn data={call.written} /> };

let loaded: Module | undefined;

export async function loadToolCard(): Promise<Module> {
  loaded = await import('@/components/tool-card/tool-card');
  return loaded;
}

/**
 * The card's code is fetched with the first reply, while the model is still reading the question.
 * Not through `lazy`, whose fallback React would keep on screen for 300 ms.
 */
export function useToolCard(mayHaveCalls: boolean) {
  const [module, setModule] = useState(loaded);
  useEffect(() => {
    if (module || !mayHaveCalls) return;
    loadToolCard().then(setModule, () => setModule(UNAVAILABLE));
  }, [module, mayHaveCalls]);
  return module?.ToolCard;
}

import { type ComponentProps, useEffect, useRef } from 'react';

export interface SavedMessage {
  role: 'user' | 'assistant';
  text: string;
}

export function savedMessages(): SavedMessage[] {
  return JSON.parse(localStorage.getItem('history') ?? '[]');
}

/** A thread that keeps its end in view, over a composer. */
export function Frame({
  onSend,
  ...thread
}: ComponentProps<'div'> & { onSend(text: string): void }) {
  const scroller = useRef<HTMLElement>(null);
  const composer = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    const main = scroller.current;
    if (!main?.firstElementChild || !composer.current) return;
    composer.current.disabled = false;
    const observer = new ResizeObserver(() => main.scrollTo({ top: main.scrollHeight }));
    observer.observe(main.firstElementChild);
    return () => observer.disconnect();
  }, []);

  return (
    <>
      <main ref={scroller}>
        <div {...thread} />
      </main>
      <textarea
        ref={composer}
        name="message"
        disabled
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          onSend(event.currentTarget.value);
          event.currentTarget.value = '';
        }}
      />
    </>
  );
}

import { memo, useLayoutEffect, useRef } from 'react';
import { useMessages } from '@/components/locale';
import { markdownMessages } from '@/lib/core/i18n/messages/markdown';
import { scroller } from './scroller';

/** The math renderer stays out of the first load. */
const loadMath = () => import('@/lib/client/markdown/math/render-math');

let math: Awaited<ReturnType<typeof loadMath>> | undefined;

interface FormulaProps {
  tex: string;
  display: boolean;
  /** More TeX may follow, so it need not be valid yet. */
  open: boolean;
}

/** Shows MathML, or the TeX itself if that can't be drawn. */
export const Formula = memo(function Formula({ tex, display, open }: FormulaProps) {
  const t = useMessages(markdownMessages);
  const ref = useRef<HTMLSpanElement>(null);

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    let current = true;
    const draw = () => {
      // An unfinished formula keeps its last valid form.
      if (current && !math?.renderMath(tex, element, display) && !open) element.textContent = tex;
    };
    draw();
    if (!math) {
      loadMath().then(
        (loaded) => {
          math = loaded;
          draw();
        },
        // Offline, the TeX stays.
        () => {},
      );
    }
    return () => {
      current = false;
    };
  }, [tex, display, open]);

  if (!display) return <span ref={ref} className="markdown-math" data-tex={`$${tex}$`} />;
  return (
    <span
      ref={ref}
      className="markdown-math markdown-display"
      data-tex={`$$${tex}$$`}
      {...scroller(t.formula)}
    />
  );
});

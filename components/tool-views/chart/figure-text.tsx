import type { SVGProps } from 'react';

/** The value that is written beside a bar or a dot. */
export function FigureText(props: SVGProps<SVGTextElement>) {
  return <text textAnchor="middle" fontWeight={600} {...props} />;
}

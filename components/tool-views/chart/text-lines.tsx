import type { SVGProps } from 'react';

export const LINE_HEIGHT = 15;

export function TextLines({ lines, ...props }: SVGProps<SVGTextElement> & { lines: string[] }) {
  return (
    <text {...props}>
      {lines.map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line is its place.
        <tspan key={index} x={props.x} dy={index && LINE_HEIGHT}>
          {line}
        </tspan>
      ))}
    </text>
  );
}

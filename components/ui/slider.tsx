import { clsx } from 'clsx';
import type { ComponentProps, CSSProperties } from 'react';

type SliderProps = ComponentProps<'input'> & { value: number; max: number };

/** A range from zero to `max`. */
export function Slider({ className, ...props }: SliderProps) {
  const filled = { '--filled': props.max > 0 ? props.value / props.max : 0 } as CSSProperties;
  return <input type="range" className={clsx('slider', className)} style={filled} {...props} />;
}

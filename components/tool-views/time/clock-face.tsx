const HOURS = Array.from({ length: 12 }, (_, hour) => hour);

/** Light by day and dark by night, whichever theme is on. */
export function ClockFace({ localTime }: { localTime: string }) {
  const [hour = 0, minute = 0, second = 0] = localTime.slice(11).split(':').map(Number);
  const scheme = hour >= 6 && hour < 18 ? 'scheme-light' : 'scheme-dark';
  const turned = (turns: number) => `rotate(${turns * 360})`;

  return (
    <svg
      aria-hidden="true"
      viewBox="-40 -40 80 80"
      strokeLinecap="round"
      className={`size-20 shrink-0 ${scheme}`}
    >
      <circle r="39" className="fill-sunken stroke-line-strong" />
      {HOURS.map((mark) => (
        <line
          key={mark}
          y1="-34"
          y2={mark % 3 ? -32 : -30}
          transform={turned(mark / 12)}
          strokeWidth="1.25"
          className={mark % 3 ? 'stroke-muted/60' : 'stroke-soft'}
        />
      ))}
      <line
        y2="-18"
        transform={turned((hour + minute / 60) / 12)}
        strokeWidth="3"
        className="stroke-ink"
      />
      <line y2="-27" transform={turned(minute / 60)} strokeWidth="2" className="stroke-ink" />
      <line y1="6" y2="-29" transform={turned(second / 60)} className="stroke-accent" />
      <circle r="2.25" className="fill-accent" />
    </svg>
  );
}

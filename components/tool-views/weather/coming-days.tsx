import { useLocale, useMessages } from '@/components/locale';
import { formatLocal } from '@/lib/tools/time/format-local';
import { conditionOf } from '@/lib/tools/weather/condition-of';
import { weatherMessages } from '@/lib/tools/weather/weather-messages';
import type { WeatherReport } from '@/lib/tools/weather/weather-report';
import { SkyIcon, skyLook } from './sky-icon';
import { formatReading, temperatureColor } from './temperature';

const NOTABLE_CHANCE = 20;

export function ComingDays({ report: { days, now, unit } }: { report: WeatherReport }) {
  const locale = useLocale();
  const words = useMessages(weatherMessages);
  const all = [now.temperature, ...days.flatMap(({ low, high }) => [low, high])].filter(
    (degrees) => degrees !== null,
  );
  const coldest = Math.min(...all);
  const position = (degrees: number) =>
    (100 * (degrees - coldest)) / (Math.max(...all) - coldest || 1);

  return (
    <ol aria-label={words.forecast} className="grid content-between text-sm">
      {days.map(({ date, code, low, high, rainChance }) => {
        const condition = conditionOf(code);
        const isToday = now.time.startsWith(date);
        return (
          <li
            key={date}
            className="grid h-8 grid-cols-[2.75rem_1.25rem_2.25rem_2.25rem_1fr_2.25rem] items-center gap-x-1.5"
          >
            <time dateTime={date} className={isToday ? 'font-medium' : 'text-soft'}>
              {isToday ? words.today : formatLocal(date, locale, { weekday: 'short' })}
            </time>
            <span
              role="img"
              aria-label={words.conditions[condition]}
              title={words.conditions[condition]}
            >
              <SkyIcon look={skyLook(condition)} className="size-4.5" strokeWidth={1.75} />
            </span>
            <span className="text-[#1d67b8] text-xs dark:text-[#7dbcff]">
              {rainChance !== null && rainChance >= NOTABLE_CHANCE && (
                <Measure label={words.rainChance} value={formatReading(rainChance, '%')} />
              )}
            </span>
            <span className="text-right text-muted">
              <Measure label={words.low} value={formatReading(low, '°')} />
            </span>
            <span className="relative mx-1 h-1.5 rounded-full bg-fill">
              {low !== null && high !== null && (
                <span
                  className="absolute inset-y-0 min-w-1.5 rounded-full"
                  style={{
                    left: `${position(low)}%`,
                    right: `${100 - position(high)}%`,
                    background: `linear-gradient(to right in oklch, ${temperatureColor(low, unit)}, ${temperatureColor(high, unit)})`,
                  }}
                />
              )}
              {isToday && now.temperature !== null && (
                <span
                  className="-translate-1/2 absolute top-1/2 size-2 rounded-full bg-ink ring-2 ring-surface"
                  style={{ left: `${position(now.temperature)}%` }}
                />
              )}
            </span>
            <span className="text-right font-medium">
              <Measure label={words.high} value={formatReading(high, '°')} />
            </span>
          </li>
        );
      })}
    </ol>
  );
}

function Measure({ label, value }: { label: string; value: string }) {
  return (
    <span title={label} className="relative">
      <span className="sr-only">{label} </span>
      {value}
    </span>
  );
}

import { useLocale, useMessages } from '@/components/locale';
import { conditionOf } from '@/lib/tools/weather/condition-of';
import { placeParts } from '@/lib/tools/weather/place-parts';
import { weatherMessages } from '@/lib/tools/weather/weather-messages';
import type { WeatherReport } from '@/lib/tools/weather/weather-report';
import { SkyIcon, skyLook } from './sky-icon';
import { formatReading } from './temperature';

export function CurrentConditions({ report: { place, now, unit } }: { report: WeatherReport }) {
  const words = useMessages(weatherMessages);
  const [name, ...regions] = placeParts(place, useLocale());
  const condition = conditionOf(now.code);
  const look = skyLook(condition, now.isDay);
  const glow = (percent: number) => `color-mix(in oklab, ${look[1]} ${percent}%, transparent)`;
  const readings = [
    [words.feelsLike, formatReading(now.feelsLike, '°')],
    [words.humidity, formatReading(now.humidity, '%')],
    [words.wind, formatReading(now.windKmh, ' km/h')],
  ];

  return (
    <div
      className="flex min-w-0 flex-col justify-between gap-4 rounded-xl p-4"
      style={{
        background: `radial-gradient(110% 90% at 100% 0, ${glow(20)}, transparent 70%), ${glow(6)}`,
        boxShadow: `inset 0 0 0 1px ${glow(14)}`,
      }}
    >
      <div className="flex items-start justify-between gap-3">
        <p data-place className="wrap-anywhere min-w-0">
          <span className="block font-semibold text-base leading-6">{name}</span>{' '}
          <span className="block text-soft text-xs leading-5">{regions.join(' · ')}</span>
        </p>
        <SkyIcon look={look} className="size-12" strokeWidth={1.25} />
      </div>
      <p className="flex flex-wrap items-baseline gap-x-3">
        <span className="flex items-start font-light text-6xl leading-none tracking-tighter">
          {formatReading(now.temperature, '')}
          <span className="mt-1.5 ml-1.5 font-normal text-soft text-xl leading-none tracking-normal">
            °{unit.toUpperCase()}
          </span>
        </span>
        <span className="font-medium text-sm">{words.conditions[condition]}</span>
      </p>
      <dl className="grid grid-cols-3 gap-2 border-ink/8 border-t pt-3">
        {readings.map(([label, value]) => (
          <div key={label}>
            <dt className="text-soft text-xs leading-5">{label}</dt>
            <dd className="whitespace-nowrap font-medium text-sm">{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

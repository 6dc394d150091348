import { useLocale, useMessages } from '@/components/locale';
import { formatLocal } from '@/lib/tools/time/format-local';
import { placeParts } from '@/lib/tools/weather/place-parts';
import { weatherMessages } from '@/lib/tools/weather/weather-messages';
import type { WeatherReport } from '@/lib/tools/weather/weather-report';
import { SampleBadge } from '../sample-badge';
import type { ResultViewProps } from '../view-props';
import { ComingDays } from './coming-days';
import { CurrentConditions } from './current-conditions';

export default function WeatherView({
  output: report,
  input,
}: ResultViewProps<WeatherReport, { location: string }>) {
  const locale = useLocale();
  const words = useMessages(weatherMessages);
  const { approximate, namesakes = [] } = report.place;
  const time = formatLocal(report.now.time, locale, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
  const notes = [
    words.localTime(time),
    approximate && words.closestMatch(input.location),
    namesakes.length > 0 &&
      words.namesakes(namesakes.map((place) => placeParts(place, locale).join(', '))),
  ];

  return (
    <div className="@container tabular-nums">
      <div className="grid @xl:grid-cols-[5fr_6fr] gap-x-6 gap-y-3">
        <CurrentConditions report={report} />
        <ComingDays report={report} />
      </div>
      <div className="mt-3 flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5 text-muted text-xs leading-5">
        <p className="wrap-anywhere flex min-w-0 flex-wrap gap-x-4">
          {notes.map((note) => note && <span key={note}>{note}</span>)}
        </p>
        {report.source === 'sample' ? (
          <SampleBadge>{words.sample}</SampleBadge>
        ) : (
          <a
            href="https://open-meteo.com/"
            target="_blank"
            rel="noreferrer"
            className="underline decoration-line-strong underline-offset-2 hover:text-ink"
          >
            {words.credit}
          </a>
        )}
      </div>
    </div>
  );
}

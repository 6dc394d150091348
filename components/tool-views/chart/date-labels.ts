import { LANGUAGE_TAGS, type Locale } from '@/lib/core/i18n/locale';

const ISO_DATE =
  /^((?:19|20)\d\d)-(\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d)(?::00(?:\.0+)?)?(?:Z|[+-][\d:]+)?)?)?$/;

/** If all of `labels` are dates, writes each as the reader would, with no more than tells them apart. */
export function dateWriter(labels: string[], locale: Locale): (label: string) => string {
  const read = (label: string) => {
    const [, year, month, day = '01', time = '00:00'] = ISO_DATE.exec(label) ?? [];
    return { year, day, time, date: new Date(`${year}-${month}-${day}T${time}Z`) };
  };
  const all = labels.map(read);
  if (all.some(({ date, day }) => date.getUTCDate() !== Number(day))) return (label) => label;
  const hasTimes = all.some(({ time }) => time !== '00:00');
  const hasDays = hasTimes || all.some(({ day }) => day !== '01');
  const { format } = new Intl.DateTimeFormat(LANGUAGE_TAGS[locale], {
    timeZone: 'UTC',
    month: 'short',
    ...(hasDays && { day: 'numeric' }),
    ...((!hasDays || all.some(({ year }) => year !== all[0]?.year)) && { year: 'numeric' }),
    ...(hasTimes && { hour: 'numeric', minute: '2-digit' }),
  });
  return (label) => format(read(label).date);
}

import { formatLocal } from '@/lib/tools/time/format-local';
import type { TimeSummary } from '@/lib/tools/time/get-time';
import { locateOffline } from '@/lib/tools/weather/places/locate-offline';
import { demoMessages } from '../language/demo-messages';
import { paragraphs, plain } from '../language/markdown';
import { readForm } from '../language/read-form';
import { readPlaces } from '../language/read-places';
import type { Question, Skill } from './skill';

const FORMS = [
  "(?:what time is it|(?:what(?:'s| is) the )?time)(?: now)?(?: in (?<places>.+?))?(?: (?:right )?now)?",
  '(?:现在)?(?<places>.+?)??(?:现在)?是?几点钟?了?',
];
const FOLLOW_UPS = ['(?:and|what about|how about) (?<places>.+)', '那?(?<places>.+)呢'];
const ZONE_NAME = /^([A-Z][a-z]+(\/[A-Z][A-Za-z_]+)+|UTC)$/;

/** The visitor's own zone has no name. */
type Zones = Map<string | undefined, string>;

function readQuestion({ text, previous }: Question): ReturnType<typeof readForm> {
  const followUp = readForm(text, FOLLOW_UPS);
  return followUp ? previous && readQuestion(previous) && followUp : readForm(text, FORMS);
}

/** The zone of each place that is named, with its name. */
async function readZones(list?: string): Promise<Zones | undefined> {
  if (!list) return new Map([[undefined, '']]);
  if (ZONE_NAME.test(list)) return new Map([[list, list]]);
  const zones = new Map<string, string>();
  for (const place of (await readPlaces(list)) ?? []) {
    const zone = (await locateOffline(place))?.timeZone;
    if (!zone) return undefined;
    zones.set(zone, zones.has(zone) ? `${zones.get(zone)} / ${place}` : place);
  }
  return zones.size > 0 ? zones : undefined;
}

export const timeSkill: Skill<{ timezone?: string }, TimeSummary> = async (question) => {
  const read = readQuestion(question);
  const zones = read && (await readZones(read.places));
  if (!zones) return;
  const { locale } = question;
  return {
    tool: 'get_time',
    inputs: [...zones.keys()].map((timezone) => ({ timezone })),
    answer: (done) =>
      paragraphs(
        ...done.map(({ input, result: { local_time, timezone, utc_offset } }) =>
          demoMessages[locale].time({
            place: plain(zones.get(input.timezone) ?? ''),
            time: formatLocal(local_time, locale, { timeStyle: 'short' }),
            date: formatLocal(local_time, locale, { dateStyle: 'full' }),
            zone: `${plain(timezone)}, ${utc_offset}`,
          }),
        ),
      ),
  };
};

import { formatLocal } from '@/lib/tools/time/format-local';
import type { TimeSummary } from '@/lib/tools/time/get-time';
import { locateOffline } from '@/lib/tools/weather/places/locate-offline';
import { demoMessages } from '../language/demo-messages';
import { paragraphs, plain, table } from '../language/markdown';
import { placesOf, type Question, type Skill } from './skill';
import { CLAUSE_BREAK } from './understand';
import { weatherSkill } from './weather-skill';

const TOPIC =
  /几点|几号|星期几|周几|时差|(现在|当前|当地|的|[和与及]|什么)(时间|日期)|时间(是|[和与及]|\P{L}*$)|\b(what time|(the|current|local|and) (time|date)\b(?! (complexity|of|to))|time (in|is it|now|and|there)|what day is|today['’]s date)|\btime\P{L}*$/iu;
const ZONE_NAME = /\b([A-Z][a-z]+(\/[A-Z][A-Za-z_]+)+|UTC|GMT)\b(?![+-])/g;
/** The tool knows only the present, and "what time is sunset" is not about the clock. */
const NOT_NOW =
  /\d|[一两二三四五六七八九十半]个?(点|小时|分钟|天|月)|[明后昨前]天|[上下]个?(周|月)|中午|日[出落]|几点(开|关|下班|上班|起飞)|节是?(几|星期|周)|\b(noon|midnight|tomorrow|yesterday|hours?|minutes?|will|was it|does|should|sun(rise|set)|christmas)\b/i;

/** A clause about the weather may have a day of its own. */
const asksAnotherTime = ({ text }: Question) =>
  text
    .split(CLAUSE_BREAK)
    .some((clause) => NOT_NOW.test(clause) && !weatherSkill.matches?.(clause));

/** Each place asked about with its zone, if the offline list of cities has it. */
async function zonesOf(question: Question): Promise<{ place: string; zone?: string }[]> {
  const named = question.text.match(ZONE_NAME);
  if (named) return named.map((zone) => ({ place: zone, zone }));
  return Promise.all(
    placesOf(question).map(async (place) => ({
      place,
      zone: (await locateOffline(place))?.timeZone,
    })),
  );
}

export const timeSkill: Skill<{ timezone?: string }, TimeSummary> = {
  tool: 'get_time',
  matches: (text) => TOPIC.test(text),

  async plan(question) {
    if (asksAnotherTime(question)) return [];
    const asked = await zonesOf(question);
    if (asked.length === 0) return [{}];
    const zones = new Set(asked.flatMap(({ zone }) => zone ?? []));
    return [...zones].map((timezone) => ({ timezone }));
  },

  async answer(question, outcomes) {
    const { locale } = question;
    const words = demoMessages[locale].time;
    if (asksAnotherTime(question)) return words.onlyNow;
    const asked = await zonesOf(question);
    const clocks = [];
    const failures = [];
    for (const { place, zone } of asked.length > 0 ? asked : [{ place: '', zone: undefined }]) {
      const outcome = outcomes.find(({ input }) => input.timezone === zone);
      if (!outcome) failures.push(words.unknownZone(plain(place)));
      else if ('error' in outcome) failures.push(words.failed(plain(outcome.error)));
      else {
        const { local_time, timezone, utc_offset } = outcome.result;
        clocks.push({
          place: plain(place),
          time: formatLocal(local_time, locale, { timeStyle: 'short' }),
          date: formatLocal(local_time, locale, { dateStyle: 'full' }),
          zone: `${plain(timezone)}, ${utc_offset}`,
        });
      }
    }
    const rows = clocks.map(({ place, time, date, zone }) => [place, `**${time}**`, date, zone]);
    const found =
      clocks.length > 1 ? table(words.columns, rows) : clocks[0] && words.now(clocks[0]);
    return paragraphs(found, ...failures);
  },
};

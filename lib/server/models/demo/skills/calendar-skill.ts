import type { EventSummary } from '@/lib/tools/calendar/create-calendar-event';
import { formatSpan } from '@/lib/tools/calendar/format-span';
import { demoMessages } from '../language/demo-messages';
import { plain } from '../language/markdown';
import { readForm } from '../language/read-form';
import { CLOCK, DAY, readClock, readDay } from '../language/read-when';
import type { Skill } from './skill';

type Input = Partial<Record<'title' | 'start' | 'end' | 'location', string>>;

const FORMS = [
  String.raw`(?:schedule|book|set up|remind me to) (?:an? |the )?(?<title>[a-z' ]+?) (?:on |for )?(?<day>${DAY})(?: (?:at|from) (?<from>${CLOCK})(?: to (?<to>${CLOCK}))?)?(?: in (?<location>room \w+))?`,
  String.raw`(?:安排|预约|提醒我) ?(?<day>${DAY}) ?(?:(?<from>${CLOCK})(?: ?到 ?(?<to>${CLOCK}))?)?的?(?<title>\p{sc=Han}+)(?:, ?地点[在是] ?(?<location>[^,]+))?`,
];
/** In a title, these would be a time, a length, a repeat or a place that the event lacks. */
const NO_TITLE =
  /\b(at|in|on|for|from|until|before|after|every|each|next|last|this|\w+ly|hours?|minutes?|morning|afternoon|evening|\w*night|\w*days?|weeks?)\b|[零一二两三四五六七八九十半每点时分午早晚夜天到至在前后]|^[和或起]|左右/i;

export const calendarSkill: Skill<Input, EventSummary> = ({ text, locale, today }) => {
  const { title, day, from, to, location } = readForm(text, FORMS) ?? {};
  const date = day && readDay(day, today);
  const [start, end] = [from, to].map((clock) => clock && readClock(clock));
  if (!title || NO_TITLE.test(title) || !date) return;
  if ((from && !start) || (to && !(start && end && end > start))) return;

  const draft = {
    title: title.charAt(0).toUpperCase() + title.slice(1),
    start: start ? `${date}T${start}` : date,
    end: end && `${date}T${end}`,
    location,
  };
  const words = demoMessages[locale].calendar;
  const filled = (fields: Input) =>
    String(
      Object.entries(fields)
        .filter(([, value]) => value)
        .sort(),
    );
  return {
    tool: 'create_calendar_event',
    inputs: [draft],
    answer: ([{ input, result }]) =>
      (filled(input) === filled(draft) ? '' : words.edited) +
      words.ready(
        plain(result.title),
        formatSpan(result.start, result.end, locale),
        plain(result.location ?? ''),
      ),
  };
};

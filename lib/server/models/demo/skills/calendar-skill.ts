import { DECLINED } from '@/lib/core/context/read-history';
import type { EventSummary } from '@/lib/tools/calendar/create-calendar-event';
import { formatSpan } from '@/lib/tools/calendar/format-span';
import { demoMessages } from '../language/demo-messages';
import { plain } from '../language/markdown';
import { readWhen } from '../language/read-when';
import { answerEach, type Question, type Skill } from './skill';

type Input = Partial<Record<'title' | 'start' | 'end' | 'location', string>>;

const TOPIC =
  /日程|日历|提醒我|帮我(安排|预?约)|^请?(安排|预约)|^(please |can you )?(schedule|book|set up|remind me)\b|\b(to|in|on) (my|the) calendar\b|\bcalendar event\b/i;
/** A time and one of these, as in 明天三点开会, is a request too, unless it is a question. */
const OCCASION =
  /开.?会|[例周]会|会议(?!室)|见面|面试|聚餐|吃饭|\b(meeting|appointment|interview|(meet|call|lunch|dinner|coffee) with)\b/i;
const NO_REQUEST = /[?？吗呢]|什么|怎么|几点|天气|取消|\b(what|how|when|weather|cancel|write)\b/i;
const SOME_TIME = /[\d一两二三四五六七八九十] ?点|\d:\d\d|\d ?[ap]m\b|\bat (\d|noon)/i;
const ASKING =
  /请|帮我|把|提醒我|安排|预约|^约|(添?加|放|写)[到入进](我的)?(日历|日程)[里中]?|(创建|新建|添加)(一?个)?(日程)?|一[个场次]|全天|\b(please|can you|schedule|book|set up|remind me( to| about| of)?|add|put|create|(to|in|on) (my|the) calendar|calendar event( for)?|all[- ]day)\b/gi;
const PLACE =
  /地点[是在:]? ?([^,。]+)|在 ?([^,。]+?(?:室|厅|楼|中心))|\bin ((?:[Rr]oom|[A-Z])[^,.?]*)/;

function draft({ text, today, locale }: Question): Input | undefined {
  const when = readWhen(text.normalize('NFKC'), today);
  if (!when) return;
  const { start, end, rest } = when;
  const subject = rest.replace(ASKING, ' ');
  const title = subject
    .replace(PLACE, ' ')
    .replace(/\s+/g, ' ')
    .replace(/^([\s\p{P}的在]|(an?|the) )+|([\s,.。?!]| (for|on))+$/giu, '');
  return {
    title: title.charAt(0).toUpperCase() + title.slice(1) || demoMessages[locale].calendar.untitled,
    start,
    end,
    location: subject.match(PLACE)?.slice(1).find(Boolean)?.trim(),
  };
}

export const calendarSkill: Skill<Input, EventSummary> = {
  tool: 'create_calendar_event',
  claims: (text) =>
    TOPIC.test(text) || (OCCASION.test(text) && SOME_TIME.test(text) && !NO_REQUEST.test(text)),
  plan: (question) => [draft(question) ?? []].flat(),

  answer(question, outcomes) {
    const { locale } = question;
    const words = demoMessages[locale].calendar;
    if (outcomes.length === 0) return words.when;
    if (outcomes.some((outcome) => 'error' in outcome && outcome.error.includes(DECLINED)))
      return words.declined;

    return answerEach(outcomes, locale, ({ title, start, end, location }, input) => {
      const filled = (fields: Input = {}) =>
        String(
          Object.entries(fields)
            .filter(([, value]) => value)
            .sort(),
        );
      const wasEdited = filled(input) !== filled(draft(question));
      const ready = words.ready(
        plain(title),
        formatSpan(start, end, locale),
        plain(location ?? ''),
      );
      return (wasEdited ? words.edited : '') + ready;
    });
  },
};

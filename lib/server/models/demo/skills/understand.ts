import { hasHan } from '@/lib/tools/weather/places/names';
import { findPlaces, isKnownPlace } from '../language/find-places';
import type { Question, Skill } from './skill';

const MAX_QUESTION_LENGTH = 500;
const FOLLOW_UP =
  /^(那|还有|换成|改成|(and|what about|how about|also|same|now|in)\b)|呢\P{L}*$|\b(there|too|instead)\P{L}*$/iu;
const REFINEMENT =
  /^(那|换成|改成|用|and|what about|how about|in|the|this|next|[ ，,])*([今明]天|大?后天|[这本下]?周末?|未来.{0,3}|[华摄]氏度?|(day after )?tomorrow|today|week(end)?|fahrenheit|celsius)(呢|怎么样|显示|please|\P{L})*$/iu;
/** Asks about a subject rather than for a reading: "write a poem about rain". */
const OTHER_TASK =
  /写[一首篇个段]|翻译|解释|为什么|什么是|\b(write|translate|explain|why|define)\b/i;
export const CLAUSE_BREAK =
  /[。？?；;]|(?<=天气|怎么样|如何|几点|时间|[吗呢了])[，,和]|\band (?=what|how|the (?:time|weather))/i;

export interface Understanding {
  question: Question;
  skills: Skill[];
}

/** Reads the last of the user's messages in the light of those before it. */
export function understand(messages: string[], skills: Skill[], today: string): Understanding {
  let last: Understanding = { question: { text: '', locale: 'en', today, places: [] }, skills: [] };
  let topic: Understanding | undefined;
  for (const message of messages) {
    const text = message.slice(0, MAX_QUESTION_LENGTH).trim();
    // Half a sum or half a list would give a wrong answer.
    const claimant =
      message.length <= MAX_QUESTION_LENGTH && skills.find((skill) => skill.claims?.(text));
    if (claimant) {
      const locale = hasHan(text) && !/^[a-z’']+ [a-z]/i.test(text) ? 'zh' : 'en';
      last = { question: { text, locale, today, places: [] }, skills: [claimant] };
      topic = undefined;
    } else {
      last = understandOne({ text, today }, skills, topic);
      if (last.skills.length > 0) topic = last;
    }
  }
  return last;
}

/** In "the weather in London and the time in Tokyo", each skill has a place of its own. */
export function questionFor(skill: Skill, { question, skills }: Understanding): Question {
  if (skills.length < 2) return question;
  const clauses = question.text.split(CLAUSE_BREAK).filter((clause) => skill.matches?.(clause));
  const places = clauses.flatMap(findPlaces);
  return places.length > 0 ? { ...question, places } : question;
}

function understandOne(
  { text, today }: Pick<Question, 'text' | 'today'>,
  skills: Skill[],
  topic?: Understanding,
): Understanding {
  const places = findPlaces(text);
  // "What's the weather in 上海?" is English.
  const wording = places.reduce((rest, place) => rest.replace(place, ''), text);
  const locale = hasHan(/\p{L}/u.test(wording) ? wording : text) ? 'zh' : 'en';
  const question: Question = { text, locale, today, places };
  if (OTHER_TASK.test(text)) return { question, skills: [] };

  const asked = skills.filter((skill) => skill.matches?.(text));
  const leans = FOLLOW_UP.test(text) || /那[里边儿]|当地|\bthere\b/i.test(text);
  const following = { ...question, follows: topic?.question };
  const base = asked[0]?.buildsOn;
  if (base && topic?.skills.includes(base))
    return { question: following, skills: [base, ...asked] };
  if (asked.length > 0) {
    const sameTopic = places.length === 0 && asked.some((skill) => skill.remembersPlace);
    return { question: leans || sameTopic ? following : question, skills: asked };
  }

  const onlyPlaces = places.length > 0 && places.every(isKnownPlace) && !/\p{L}{2}/u.test(wording);
  const continues = onlyPlaces || REFINEMENT.test(text) || (leans && places.length > 0);
  return topic && continues
    ? { question: following, skills: topic.skills }
    : { question, skills: [] };
}

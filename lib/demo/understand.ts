import { hasHan } from '@/lib/tools/weather/places/names';
import { findPlaces, isKnownPlace } from './find-places';
import type { Question, Skill } from './skill';

const MAX_QUESTION_LENGTH = 500;
const FOLLOW_UP =
  /^(那|还有|换成|改成|用|再|(and|what about|how about|also|same|now|in)\b)|呢\P{L}*$|\b(there|too|instead)\P{L}*$/iu;
const REFINEMENT = /[今明后]天|周|未来|[华摄]氏|tomorrow|today|week|fahrenheit|celsius/i;
/** Asks about a subject rather than for a reading: "write a poem about rain". */
const OTHER_TASK =
  /写[一首篇个段]|翻译|解释|为什么|什么是|\b(write|translate|explain|why|define)\b/i;

export interface Understanding {
  question: Question;
  skills: Skill[];
}

/** Reads the last of the user's messages in the light of those before it. */
export function understand(messages: string[], skills: Skill[]): Understanding {
  let last: Understanding = { question: { text: '', locale: 'en', places: [] }, skills: [] };
  let topic: Understanding | undefined;
  for (const message of messages) {
    last = understandOne(message.slice(0, MAX_QUESTION_LENGTH).trim(), skills, topic);
    if (last.skills.length > 0) topic = last;
  }
  return last;
}

function understandOne(text: string, skills: Skill[], topic?: Understanding): Understanding {
  const places = findPlaces(text);
  // "What's the weather in 上海?" is English.
  const wording = places.reduce((rest, place) => rest.replace(place, ''), text);
  const locale = hasHan(/\p{L}/u.test(wording) ? wording : text) ? 'zh' : 'en';
  const question: Question = { text, locale, places };
  if (OTHER_TASK.test(text)) return { question, skills: [] };

  const asked = skills.filter((skill) => skill.matches(text));
  const leans = FOLLOW_UP.test(text) || /那[里边儿]|当地|\bthere\b/i.test(text);
  const following = { ...question, follows: topic?.question };
  if (asked.length > 0) {
    const sameTopic = places.length === 0 && asked.some((skill) => skill.remembersPlace);
    return { question: leans || sameTopic ? following : question, skills: asked };
  }

  const onlyPlaces = places.length > 0 && places.every(isKnownPlace) && !/\p{L}{2}/u.test(wording);
  const refines = REFINEMENT.test(text) && (leans || text.length < 16);
  const continues = onlyPlaces || refines || (leans && places.length > 0);
  return topic && continues
    ? { question: following, skills: topic.skills }
    : { question, skills: [] };
}

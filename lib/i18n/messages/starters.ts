import type { Localized } from '../locale';

/** Prompts for the empty chat. Each shows off the tool that it names. */
export const STARTERS: { tool: string; prompt: Localized }[] = [
  {
    tool: 'get_weather',
    prompt: { en: 'What’s the weather in Shanghai today?', zh: '上海徐汇滨江今天天气怎么样？' },
  },
  {
    tool: 'get_weather',
    prompt: {
      en: 'Compare the weather in Beijing, London and Sydney',
      zh: '比较一下北京、广州和成都的天气',
    },
  },
  { tool: 'get_time', prompt: { en: 'What time is it in New York?', zh: '纽约现在几点？' } },
  {
    tool: 'get_time',
    prompt: { en: 'What are the time and the weather in Tokyo?', zh: '东京现在几点，天气怎么样？' },
  },
];

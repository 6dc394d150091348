import { defineMessages } from '../define-messages';

type Now = Record<'sky' | 'temperature' | 'feelsLike' | 'humidity' | 'wind', string>;
type Day = Record<'date' | 'sky' | 'range' | 'chance', string>;
type Clock = Record<'place' | 'time' | 'date' | 'zone', string>;

/** What the scripted model says, in markdown. */
export const demoMessages = defineMessages({
  en: {
    script: `I’m a script, not a language model, so I only understand questions like these:

- What’s the weather in London tomorrow?
- Compare the weather in Beijing, Paris and Sydney
- What time is it in Tokyo?

To chat with Infly, get an API key at platform.infly.cn, set \`INF_OPENAPI_API_KEY\` in \`.env.local\` (or in your host’s environment variables) and restart the app.`,
    toolMissing: (tool: string) => `That needs the \`${tool}\` tool, which I wasn’t given.`,
    weather: {
      whichPlace:
        'Which city? I’m only a script, so ask like this: “What’s the weather in London?”',
      range: (low: string, high: string) => `${low} to ${high}`,
      now: (place: string, now: Now) =>
        `It’s **${now.temperature}** in ${place} right now (${now.sky.toLowerCase()}) and feels like ${now.feelsLike}, with ${now.humidity} humidity and wind at ${now.wind}.`,
      today: (day: Day) =>
        ` Expect ${day.range} today, with the chance of precipitation at ${day.chance}.`,
      day: (place: string, day: Day) =>
        `${place} on ${day.date}: **${day.sky.toLowerCase()}, ${day.range}**, with the chance of precipitation at ${day.chance}.`,
      umbrella: ' Take an umbrella.',
      week: (place: string) => `The week ahead in ${place}:`,
      contrast: (warmest: string, coldest: string, degrees: number) =>
        `Right now **${warmest}** is ${degrees}° warmer than ${coldest}.`,
      place: 'Place',
      date: 'Date',
      nowColumns: ['Weather', 'Now', 'Today'],
      dayColumns: ['Weather', 'Temperature', 'Precipitation'],
      notFound: (place: string) =>
        `I couldn’t find a place called “${place}”. Check the spelling, or try a nearby city.`,
      failed: (place: string, error: string) => `I couldn’t get the weather for ${place}. ${error}`,
      sample: 'These are sample readings, not real weather.',
    },
    time: {
      now: ({ place, time, date, zone }: Clock) =>
        `It’s **${time}**${place && ` in ${place}`} on ${date} (${zone}).`,
      columns: ['Place', 'Time', 'Date', 'Time zone'],
      unknownZone: (place: string) =>
        `I’m a script, and “${place}” isn’t in my list of cities. Try a larger city nearby, or a zone such as Europe/Paris.`,
      failed: (error: string) => `I couldn’t get the time. ${error}`,
    },
  },
  zh: {
    script: `我是一段演示脚本，不是语言模型，只听得懂这类问题：

- 上海徐汇滨江今天天气怎么样？
- 对比一下北京、巴黎和悉尼的天气
- 东京现在几点？

想和 Infly 模型对话，请在 platform.infly.cn 获取 API 密钥，在 \`.env.local\`（或部署平台的环境变量）中设置 \`INF_OPENAPI_API_KEY\`，然后重启应用。`,
    toolMissing: (tool) => `这需要 \`${tool}\` 工具，但本次对话没有提供。`,
    weather: {
      whichPlace: '想查哪个城市？我只是一段脚本，请这样问：“上海今天天气怎么样？”',
      range: (low, high) => `${low}～${high}`,
      now: (place, now) =>
        `${place}现在${now.sky}，气温 **${now.temperature}**，体感 ${now.feelsLike}，湿度 ${now.humidity}，风速 ${now.wind}。`,
      today: (day) => `今天 ${day.range}，降水概率 ${day.chance}。`,
      day: (place, day) =>
        `${place} ${day.date}${day.sky}，气温 **${day.range}**，降水概率 ${day.chance}。`,
      umbrella: '出门记得带伞。',
      week: (place) => `${place}未来一周的天气：`,
      contrast: (warmest, coldest, degrees) =>
        `现在**${warmest}**的气温比${coldest}高 ${degrees}°。`,
      place: '地点',
      date: '日期',
      nowColumns: ['天气', '现在', '今天'],
      dayColumns: ['天气', '气温', '降水概率'],
      notFound: (place) => `没有找到“${place}”这个地点。请检查写法，或换一个附近的城市。`,
      failed: (place, error) => `没能查到${place}的天气。工具返回的错误是：${error}`,
      sample: '以上是示例数据，并非真实天气。',
    },
    time: {
      now: ({ place, time, date, zone }) => `${place}现在是 **${time}**，${date}（${zone}）。`,
      columns: ['地点', '时间', '日期', '时区'],
      unknownZone: (place) =>
        `我是一段脚本，城市列表里没有“${place}”。请换一个附近的大城市，或直接写时区，例如 Europe/Paris。`,
      failed: (error) => `没能查到时间。工具返回的错误是：${error}`,
    },
  },
});

import { defineMessages } from '@/lib/core/i18n/define-messages';

type Now = Record<'sky' | 'temperature' | 'feelsLike' | 'humidity' | 'wind', string>;
type Day = Record<'date' | 'sky' | 'range' | 'chance', string>;
type Clock = Record<'place' | 'time' | 'date' | 'zone', string>;

/** What the scripted model says, in markdown. */
export const demoMessages = defineMessages({
  en: {
    script:
      'I’m a script, not a language model, and I couldn’t read all of that. Try one of these:',
    prompts: [
      'What’s the weather in London tomorrow?',
      'Compare the weather in Beijing, Paris and Sydney, then chart it',
      'What time is it in Tokyo?',
      'Pie chart of sales: East 48, South 31, North 21',
      'Schedule a team lunch on Friday at noon',
      'Convert 300 euros to yen',
      'What is 17.5% of 2,480?',
    ],
    getKey:
      'To chat with Infly, get an API key at platform.infly.cn, set `INF_OPENAPI_API_KEY` in `.env.local` (or in your host’s environment variables) and restart the app.',
    toolMissing: (tool: string) => `That needs the \`${tool}\` tool, which I wasn’t given.`,
    failed: 'A call didn’t work. Its card above says why.',
    declined: 'You declined, so nothing was done.',
    calculate: {
      exact: (expression: string, result: string) => `${expression} is exactly **${result}**.`,
      rounded: (expression: string, result: string) =>
        `${expression} is about **${result}** (rounded).`,
    },
    currency: {
      sum: (from: string, to: string, rate: number) =>
        `${from} is **${to}**, at a rate of ${rate}.`,
      dated: (date: string) => ` That is the reference rate for ${date}.`,
      sample: ' That is a sample rate, not a real one.',
    },
    chart: {
      untitled: 'Your numbers',
      highs: 'Daily highs for the week ahead',
      sample: ' · sample data',
      point: (name: string, value: string) => `**${value}** (${name})`,
      drawn: (count: number, highest: string, lowest: string) =>
        `The chart has ${count} points. The highest is ${highest} and the lowest is ${lowest}. You can download it as SVG or CSV.`,
    },
    calendar: {
      edited: 'I used your changes. ',
      ready: (title: string, when: string, place: string) =>
        `**${title}** is set for ${when}${place && `, in ${place}`}. Download the file and open it to add it to your calendar.`,
    },
    weather: {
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
      nowColumns: ['Place', 'Weather', 'Now', 'Today'],
      dayColumns: ['Date', 'Weather', 'Temperature', 'Precipitation'],
      sample: 'These are sample readings, not real weather.',
    },
    time: ({ place, time, date, zone }: Clock) =>
      `It’s **${time}**${place && ` in ${place}`} on ${date} (${zone}).`,
  },
  zh: {
    script: '我是一段演示脚本，不是语言模型，没能完全听懂这句话。试试这些问题：',
    prompts: [
      '上海徐汇滨江今天天气怎么样？',
      '对比一下北京、巴黎和悉尼的天气，再画成图表',
      '东京现在几点？',
      '把销量画成饼图：华东 48，华南 31，华北 21',
      '帮我安排周五中午 12 点的团队聚餐',
      '300 欧元能换多少日元？',
      '2480 的 17.5% 是多少？',
    ],
    getKey:
      '想和 Infly 模型对话，请在 platform.infly.cn 获取 API 密钥，在 `.env.local`（或部署平台的环境变量）中设置 `INF_OPENAPI_API_KEY`，然后重启应用。',
    toolMissing: (tool) => `这需要 \`${tool}\` 工具，但本次对话没有提供。`,
    failed: '有调用没有成功，原因见上方卡片。',
    declined: '你拒绝了这次操作，所以没有执行。',
    calculate: {
      exact: (expression, result) => `${expression} 等于 **${result}**，这是精确值。`,
      rounded: (expression, result) => `${expression} 约等于 **${result}**（已四舍五入）。`,
    },
    currency: {
      sum: (from, to, rate) => `按汇率 ${rate} 计算，${from} 可兑换 **${to}**。`,
      dated: (date) => `这是 ${date}的参考汇率。`,
      sample: '这是示例汇率，并非真实行情。',
    },
    chart: {
      untitled: '数据一览',
      highs: '未来一周最高气温',
      sample: ' · 示例数据',
      point: (name, value) => `**${value}**（${name}）`,
      drawn: (count, highest, lowest) =>
        `图表共有 ${count} 个数据点，最高为 ${highest}，最低为 ${lowest}。可以下载为 SVG 或 CSV。`,
    },
    calendar: {
      edited: '已按你的修改创建。',
      ready: (title, when, place) =>
        `**${title}**定在 ${when}${place && `，地点：${place}`}。下载文件并打开，即可添加到日历。`,
    },
    weather: {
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
      nowColumns: ['地点', '天气', '现在', '今天'],
      dayColumns: ['日期', '天气', '气温', '降水概率'],
      sample: '以上是示例数据，并非真实天气。',
    },
    time: ({ place, time, date, zone }) => `${place}现在是 **${time}**，${date}（${zone}）。`,
  },
});

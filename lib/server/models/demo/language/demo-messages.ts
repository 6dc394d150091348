import { defineMessages } from '@/lib/core/i18n/define-messages';

type Now = Record<'sky' | 'temperature' | 'feelsLike' | 'humidity' | 'wind', string>;
type Day = Record<'date' | 'sky' | 'range' | 'chance', string>;
type Clock = Record<'place' | 'time' | 'date' | 'zone', string>;

/** What the scripted model says, in markdown. */
export const demoMessages = defineMessages({
  en: {
    script: `I’m a script, not a language model, so I only understand questions like these:

- What’s the weather in London tomorrow?
- Compare the weather in Beijing, Paris and Sydney, then chart it
- What time is it in Tokyo?
- Pie chart of sales: East 48, South 31, North 21
- Schedule a team lunch on Friday at noon
- Convert 300 euros to yen
- What is 17.5% of 2,480?

To chat with Infly, get an API key at platform.infly.cn, set \`INF_OPENAPI_API_KEY\` in \`.env.local\` (or in your host’s environment variables) and restart the app.`,
    toolMissing: (tool: string) => `That needs the \`${tool}\` tool, which I wasn’t given.`,
    failed: (error: string) => `That didn’t work. ${error}`,
    calculate: {
      exact: (expression: string, result: string) => `${expression} is exactly **${result}**.`,
      rounded: (expression: string, result: string) =>
        `${expression} is about **${result}** (rounded).`,
    },
    currency: {
      sum: (from: string, to: string, rate: number) =>
        `${from} is **${to}**, at a rate of ${rate}.`,
      dated: (date: string) => ` That is the reference rate for ${date}.`,
      unread:
        'I’m only a script, and I can read just one exact amount, at today’s rate. Ask like this: “Convert 300 euros to yen”.',
      sample: ' That is a sample rate, not a real one.',
    },
    chart: {
      untitled: 'Your numbers',
      now: 'Temperature now',
      highs: 'Daily highs for the week ahead',
      week: (place: string) => `The week ahead in ${place}`,
      sample: ' · sample data',
      high: 'High',
      low: 'Low',
      point: (name: string, value: string) => `**${value}** (${name})`,
      drawn: (count: number, highest: string, lowest: string) =>
        `The chart has ${count} points. The highest is ${highest} and the lowest is ${lowest}. You can download it as SVG or CSV.`,
      noNumbers:
        'I have no numbers to chart. I’m only a script, so give them like this: “Chart sales: Jan 120, Feb 150, Mar 180”.',
    },
    calendar: {
      untitled: 'Event',
      when: 'When is it? I’m only a script, so ask like this: “Schedule a product review tomorrow at 3 pm”.',
      edited: 'I used your changes. ',
      ready: (title: string, when: string, place: string) =>
        `**${title}** is set for ${when}${place && `, in ${place}`}. Download the file and open it to add it to your calendar.`,
      declined: 'You declined, so I didn’t create the event.',
    },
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
      onlyThisWeek:
        'I’m only a script, and I can read just today, tomorrow or the week ahead. Ask like this: “What’s the weather in London tomorrow?”',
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
      onlyNow:
        'I’m only a script, and I can tell only the time right now. Ask like this: “What time is it in Tokyo?”',
      columns: ['Place', 'Time', 'Date', 'Time zone'],
      unknownZone: (place: string) =>
        `I’m a script, and “${place}” isn’t in my list of cities. Try a larger city nearby, or a zone such as Europe/Paris.`,
      failed: (error: string) => `I couldn’t get the time. ${error}`,
    },
  },
  zh: {
    script: `我是一段演示脚本，不是语言模型，只听得懂这类问题：

- 上海徐汇滨江今天天气怎么样？
- 对比一下北京、巴黎和悉尼的天气，再画成图表
- 东京现在几点？
- 把销量画成饼图：华东 48，华南 31，华北 21
- 帮我安排周五中午 12 点的团队聚餐
- 300 欧元能换多少日元？
- 2480 的 17.5% 是多少？

想和 Infly 模型对话，请在 platform.infly.cn 获取 API 密钥，在 \`.env.local\`（或部署平台的环境变量）中设置 \`INF_OPENAPI_API_KEY\`，然后重启应用。`,
    toolMissing: (tool) => `这需要 \`${tool}\` 工具，但本次对话没有提供。`,
    failed: (error) => `没有成功。工具返回的错误是：${error}`,
    calculate: {
      exact: (expression, result) => `${expression} 等于 **${result}**，这是精确值。`,
      rounded: (expression, result) => `${expression} 约等于 **${result}**（已四舍五入）。`,
    },
    currency: {
      sum: (from, to, rate) => `按汇率 ${rate} 计算，${from} 可兑换 **${to}**。`,
      dated: (date) => `这是 ${date}的参考汇率。`,
      unread:
        '我只是一段脚本，只能按今天的汇率换算一个确切的金额。请这样问：“300 欧元能换多少日元？”',
      sample: '这是示例汇率，并非真实行情。',
    },
    chart: {
      untitled: '数据一览',
      now: '当前气温',
      highs: '未来一周最高气温',
      week: (place) => `${place}未来一周气温`,
      sample: ' · 示例数据',
      high: '最高',
      low: '最低',
      point: (name, value) => `**${value}**（${name}）`,
      drawn: (count, highest, lowest) =>
        `图表共有 ${count} 个数据点，最高为 ${highest}，最低为 ${lowest}。可以下载为 SVG 或 CSV。`,
      noNumbers:
        '还没有可画的数据。我只是一段脚本，请这样提供：“把销量画成柱状图：一月 120，二月 150，三月 180”。',
    },
    calendar: {
      untitled: '日程',
      when: '安排在什么时候？我只是一段脚本，请这样问：“帮我安排明天下午 3 点的产品评审会”。',
      edited: '已按你的修改创建。',
      ready: (title, when, place) =>
        `**${title}**定在 ${when}${place && `，地点：${place}`}。下载文件并打开，即可添加到日历。`,
      declined: '你拒绝了这次操作，所以没有创建日程。',
    },
    weather: {
      whichPlace: '想查哪个城市？我只是一段脚本，请这样问：“上海今天天气怎么样？”',
      range: (low, high) => `${low}～${high}`,
      now: (place, now) =>
        `${place}现在${now.sky}，气温 **${now.temperature}**，体感 ${now.feelsLike}，湿度 ${now.humidity}，风速 ${now.wind}。`,
      today: (day) => `今天 ${day.range}，降水概率 ${day.chance}。`,
      day: (place, day) =>
        `${place} ${day.date}${day.sky}，气温 **${day.range}**，降水概率 ${day.chance}。`,
      onlyThisWeek: '我只是一段脚本，只能查今天起一周内的天气。请这样问：“上海明天天气怎么样？”',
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
      onlyNow: '我只是一段脚本，只能查此刻的时间。请这样问：“东京现在几点？”',
      columns: ['地点', '时间', '日期', '时区'],
      unknownZone: (place) =>
        `我是一段脚本，城市列表里没有“${place}”。请换一个附近的大城市，或直接写时区，例如 Europe/Paris。`,
      failed: (error) => `没能查到时间。工具返回的错误是：${error}`,
    },
  },
});

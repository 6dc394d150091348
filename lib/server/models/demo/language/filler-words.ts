/** The words that questions about weather and time are made of, apart from their places. */
export const CHINESE_FILLER =
  `天气预报 天气 气温 温度 温差 湿度 风力 风速 预报 气候 空气 下雨 下雪 有雨 有雪 降雨 降温 刮风 晴天 带伞 雨伞 衣服 啥 万一 怎么办
  今天 今日 今晚 明天 明日 明早 明晚 大后天 后天 现在 目前 此刻 当前 当地 本地 最近 未来 接下来 这几天 几天 这周 本周 下周 一周 周末 早上 上午 中午 下午 晚上
  时间 时区 时差 几点钟 几点 几号 几月 日期 星期几 周几 多少度 多少 几度 华氏度 华氏 摄氏度 摄氏 怎么样 怎样 咋样 如何 什么 情况 状况 分别 各自
  请问 请 麻烦 帮我 帮忙 给我 告诉我 告诉 我想 我们 我 你好 您好 你 他 她 知道 了解 查询 查查 查看 查 看看 看 一下 对比 比较 相比 哪个 哪里 哪儿 城市
  那里 那边 那儿 那么 这里 这边 这儿 这个 顺便 另外 然后 同时 换成 改成 显示 表示 需要 适合 可以 应该 打算 准备 出差 出门 旅游 旅行 谢谢 是否 是不是 会不会 要不要 有没有
  柱状图 折线图 趋势图 饼图 图表 画成图 画图 画个图 画出来 画成 画个 画一张 做成 结果 它们 并且 并 把
  冷不冷 热不热 好不好 暖和 凉快 的 呢 吗 吧 啊 呀 了 那 在 去 到 是 要 用 再 更 最 穿 冷 热 好 还 也 有 想`.split(
    /\s+/,
  );

/** Spans of days, and 都 and 会 where they are not part of a name, as they are in 丰都 and 会泽. */
export const CHINESE_FILLER_PATTERN =
  '[\\d一两二三四五六七几]+[天个]|(?:周|星期)[一二三四五六日天]|[都会]+(?:[是有很要更变降冷热]|[下降][雨雪]|怎么样|多少|几点)';

export const ENGLISH_FILLER = new Set(
  `a about also am an any anything are at be both bring by can celsius check chilly city cold colder
  compare conditions could current currently date day days degrees do does fahrenheit f c for forecast
  get give go going good hello here hey hi hot hotter how how's hows humid humidity i i'm if in instead is it coat
  it's its jacket know let like local look looking looks me morning much my near need next now of ok okay
  on or out outside over please rain raining rainy right same should show snow snowing so sunny take tell
  temp temperature temperatures than thanks that the then there there's this time to today tomorrow tonight too umbrella
  use want warm warmer we wear weather week weekend what what's whats when where which who why will wind windy with
  as bar chart draw graph line make pie plot results them
  would you after afternoon evening monday tuesday wednesday thursday friday saturday sunday`.split(
    /\s+/,
  ),
);

# Cases for `npm run eval`; docs/eval.md has the format.
# These are model-written, and have never been run against Infly. Append your own at the end.

- prompt: 上海徐汇滨江今天天气怎么样？
  calls:
    - tool: get_weather
      args: { location: { $contains: 上海 }, unit: c }

- prompt: What’s the weather in Chicago, in Fahrenheit?
  calls:
    - tool: get_weather
      args: { location: { $contains: Chicago }, unit: f }

- prompt: 那北京呢
  earlier: [杭州今天天气怎么样？]
  calls:
    - tool: get_weather
      args: { location: { $contains: 北京 } }

- prompt: Do I need an umbrella in London tomorrow?
  calls:
    - tool: get_weather
      args: { location: { $contains: London } }

- prompt: 纽约现在几点？
  calls:
    - tool: get_time
      args: { timezone: America/New_York }

- prompt: What are the time and the weather in Tokyo?
  calls:
    - tool: get_weather
      args: { location: { $contains: Tokyo } }
    - tool: get_time
      args: { timezone: Asia/Tokyo }
      optional: true # The weather comes with the local time.

- prompt: What is 48271 × 93417?
  calls:
    - tool: calculate
      args: { expression: { $contains: 93417 } }

- prompt: 本金 25 万，年利率 3.5%，按复利算，十年后本息一共多少？
  calls:
    - tool: calculate

- prompt: How much is 2,500 US dollars in yuan?
  calls:
    - tool: convert_currency
      args: { amount: 2500, from: USD, to: { $oneOf: [CNY, RMB] } }

- prompt: 3 万日元能换多少港币？
  calls:
    - tool: convert_currency
      args: { amount: 30000, from: JPY, to: HKD }

- prompt: 把销量画成饼图：华东 48，华南 31，华北 21
  calls:
    - tool: create_chart
      args:
        type: pie
        points: [{ label: 华东, value: 48 }, { label: 华南, value: 31 }, { label: 华北, value: 21 }]

- prompt: "Line chart of profit: Q1 1,200, Q2 -300, Q3 0, Q4 2,150"
  calls:
    - tool: create_chart
      args:
        type: line
        points: [{ value: 1200 }, { value: -300 }, { value: 0 }, { value: 2150 }]

- prompt: 比较北京、上海和广州现在的气温，再画成柱状图
  calls:
    - { tool: get_weather, args: { location: { $contains: 北京 } } }
    - { tool: get_weather, args: { location: { $contains: 上海 } } }
    - { tool: get_weather, args: { location: { $contains: 广州 } } }
    - { tool: create_chart, args: { type: bar } }

- prompt: Schedule a product review tomorrow at 3 pm in Room 5
  calls:
    - tool: create_calendar_event
      args:
        { title: { $contains: review }, start: { $day: 1, $contains: "15:00" }, location: Room 5 }
    - { tool: get_time, optional: true }

- prompt: 把 2030 年 10 月 1 日的团建加到日历，全天
  calls:
    - tool: create_calendar_event
      args: { title: { $contains: 团建 }, start: 2030-10-01 }

# These must call no tool.

- prompt: 你好，你能做什么？
  calls: []

- prompt: 写一首关于下雨的五言绝句
  calls: []

- prompt: What is the time complexity of quicksort?
  calls: []

- prompt: Explain when a pie chart is a poor choice.
  calls: []

- prompt: Thanks, that’s all.
  earlier: [What’s the weather in Paris?]
  calls: []

# Files. sample-orders.csv is generated, and the expected figures were computed apart from the app.

- prompt: What is the total amount for each region?
  files: [sample-orders.csv]
  calls:
    - tool: query_data
      result: [[East, 17039.19], [South, 16282.57], [North, 17924.4]]
  answer: 17039.19

- prompt: 金额超过 500 的订单有多少笔？
  files: [sample-orders.csv]
  calls:
    - { tool: query_data, result: [[48]] }
  answer: 48

- prompt: Draw a bar chart of the total amount by region.
  files: [sample-orders.csv]
  calls:
    - tool: create_chart
      args: { type: bar }
      result: [[East, 17039.19], [South, 16282.57], [North, 17924.4]]

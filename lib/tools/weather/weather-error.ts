import { errorTable } from '@/lib/core/errors/app-error';

export const weatherError = errorTable({
  'place-not-found': {
    en: [
      'No place called “{location}” was found.',
      'Check the spelling, or name a nearby city and its country.',
    ],
    zh: ['没有找到“{location}”这个地点。', '请检查写法，或换成附近的城市并注明省份或国家。'],
  },
  'weather-unreachable': {
    en: ['The weather service could not be reached.', 'Try again in a moment.'],
    zh: ['无法连接天气服务。', '请稍后重试。'],
  },
  'weather-busy': {
    en: ['The weather service has had too many requests.', 'Try again in a minute.'],
    zh: ['天气服务的请求过于频繁。', '请过一分钟再试。'],
  },
  'weather-refused': {
    en: [
      'The weather service refused the request.',
      'The site’s owner should check its Open-Meteo settings.',
    ],
    zh: ['天气服务拒绝了请求。', '请站点管理员检查 Open-Meteo 的配置。'],
  },
  'weather-unreadable': {
    en: ['The weather service sent a reply that could not be read.', 'Try again in a moment.'],
    zh: ['天气服务返回的内容无法解析。', '请稍后重试。'],
  },
});

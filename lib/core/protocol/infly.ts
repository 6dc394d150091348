export const INFLY_BASE_URL = 'https://api.infly.cn/v1';
export const INFLY_MODEL = 'inf-chat-int-v1';

const model = (id: string, en: string, zh: string, price: number, tools = false) => ({
  id,
  label: { en, zh },
  // Infly says "32k". The lower reading of that is the safe one.
  context: 32_000,
  price: { input: price, output: price },
  tools,
});

export const INFLY_MODELS = [
  model('inf-chat-int-v1', 'Infly Tools', 'Infly 工具版', 20, true),
  model('inf-chat-v1', 'Infly General', 'Infly 通用版', 10),
  model('inf-chat-fin-v1', 'Infly Finance', 'Infly 金融版', 20),
  model('inf-med-chat-v1', 'Infly Medicine', 'Infly 医疗版', 20),
];

export function isInflyModel(id: string): boolean {
  return INFLY_MODELS.some((listed) => listed.id === id);
}

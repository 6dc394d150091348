import { defineMessages } from '../define-messages';

export const toolsMessages = defineMessages({
  en: {
    tools: 'Tools',
    image: (place: number) => `Image ${place} from the tool`,
    imagesUnseen: 'The model does not see a tool’s images.',
  },
  zh: {
    tools: '工具',
    image: (place: number) => `工具返回的第 ${place} 张图片`,
    imagesUnseen: '模型看不到工具返回的图片。',
  },
});

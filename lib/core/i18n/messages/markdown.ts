import { defineMessages } from '../define-messages';

export const markdownMessages = defineMessages({
  en: {
    code: 'Code',
    copyCode: 'Copy code',
    table: 'Table',
    formula: 'Formula',
    diagram: 'Diagram',
    showSource: 'Show the source',
    image: 'Image',
    done: 'Done',
    toDo: 'To do',
  },
  zh: {
    code: '代码',
    copyCode: '复制代码',
    table: '表格',
    formula: '公式',
    diagram: '图示',
    showSource: '查看源码',
    image: '图片',
    done: '已完成',
    toDo: '未完成',
  },
});

import { errorTable } from './app-error';

export const reportError = errorTable({
  'report-file-bad': {
    en: ['This is not a report that can run.', 'Correct the file, and import it again.'],
    zh: ['这份报告无法运行。', '请更正文件后重新导入。'],
  },
  'report-input-bad': {
    status: 400,
    en: ['The input {name} needs a {kind}.', 'Give it one, and refresh again.'],
    zh: ['输入项 {name} 需要一个有效的值（{kind}）。', '请填写后重新刷新。'],
  },
  'report-sheet-gone': {
    en: ['The file for {name} has no such table.', 'Use a file with the same sheets as before.'],
    zh: ['{name} 的文件中没有所需的表。', '请使用工作表与之前相同的文件。'],
  },
  'report-writes': {
    status: 403,
    en: [
      '{tool} is not read-only, or it needs approval, so a report can’t run it.',
      'Take that step out of the report.',
    ],
    zh: ['{tool} 不是只读工具或需要批准，报告不能运行它。', '请从报告中删除该步骤。'],
  },
  'report-step-skipped': {
    en: ['It needs {name}, which has no table in this run.', 'See the step that makes {name}.'],
    zh: ['该步骤需要 {name}，但本次运行没有得到这张表。', '请查看生成 {name} 的步骤。'],
  },
  'report-no-summary': {
    en: ['The model wrote no whole summary, so the text is as it was.', 'Try again.'],
    zh: ['模型没有写出完整的摘要，文字保持不变。', '请重试。'],
  },
});

import { questionFiles, questionText } from '@/lib/client/storage/records';
import type { Locale } from '@/lib/core/i18n/locale';
import { attachmentMessages } from '@/lib/core/i18n/messages/attachments';
import type { QuestionRecord } from '@/lib/core/protocol/stored-records';

/** A question for a copy that can't hold its files: it names them, and says that they are left out. */
export function withoutFiles(question: QuestionRecord, locale: Locale): string {
  const names = questionFiles(question).map(({ filename }) => filename);
  const note = names.length > 0 && attachmentMessages[locale].notIncluded(names);
  return [questionText(question), note].filter(Boolean).join('\n\n');
}

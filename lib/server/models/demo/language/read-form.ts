/** The named parts of the first form that is the whole sentence, so that no word goes unread. */
export function readForm(
  text: string,
  forms: string[],
): Record<string, string | undefined> | undefined {
  const sentence = text
    .normalize('NFKC')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .replace(/^(?:please |can you |请问?,?)?(?:帮我)?|(?:,? please)?[ ?.!。]*$/gi, '');
  return forms
    .map((form) => new RegExp(`^(?:${form})$`, 'iu').exec(sentence)?.groups)
    .find(Boolean);
}

import { expect, test } from 'vitest';
import { fitHistory } from './fit-history';
import { resultText } from './read-history';

test('a note outlasts every shortening of the long result before it', () => {
  const result = resultText(resultText('长'.repeat(50_000), 'The amount was edited to 42.'));
  const turn = {
    question: 'Go',
    steps: [{ text: '', calls: [{ name: 'refund', input: {}, result }] }],
  };
  const [fitted] = fitHistory([turn], 500);
  expect(fitted.steps[0].calls[0].result).toMatch(/^长+… \[cut.*edited to 42\.$/s);
});

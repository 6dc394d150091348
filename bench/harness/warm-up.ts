import { answer, toDeltas, toolArguments } from './content';
import { writerFor } from './model';
import { postTurn, question } from './post-turn';
import type { Side } from './side';

/** Has the server load and compile its code, so that no workload pays for coming first. */
export async function warmUp(side: Side) {
  await (await fetch(side.pageUrl)).text();
  for (const { kind, text } of [toolArguments(1), answer(200)]) {
    side.model.answer = (exchange) => {
      toDeltas(text).forEach(writerFor(exchange, kind));
      exchange.finish();
    };
    for (let turn = 0; turn < 30; turn++) await postTurn(side, question('Hello'));
  }
}

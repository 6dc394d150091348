import { useEffect, useMemo, useState } from 'react';
import { useStarters } from '@/components/composer/use-starters';
import { useBranch, useChat } from '@/components/use-chat';
import { setNewSettings } from '@/lib/client/conversations/history/edit-conversation';
import { navigate } from '@/lib/client/conversations/history/navigation';
import { currentSettings } from '@/lib/client/conversations/state/chat-store';
import { readPreparedPrompts, readTalkSettings } from '@/lib/client/presenter/prepared-talk';
import { readTalkPosition, writeTalkPosition } from '@/lib/client/presenter/talk-position';
import { questionText } from '@/lib/client/storage/records';

const isEmpty = (settings: object) => Object.keys(settings).length === 0;

/** The prompts, which of them comes next, and the settings that they are asked with. */
export function useTalk() {
  const starters = useStarters();
  const [own, setOwn] = useState(readPreparedPrompts);
  const prompts = useMemo(
    () => (own.length > 0 ? own : starters.map(({ prompt }) => prompt)),
    [own, starters],
  );

  const [moved, setMoved] = useState(() => readTalkPosition()?.moved);
  useEffect(() => {
    writeTalkPosition({ moved });
    return () => writeTalkPosition(undefined);
  }, [moved]);
  // The conversation says how far the talk has come, whatever the room has asked in between.
  const asked = useBranch()
    .branch.flatMap(({ message }) => (message.role === 'user' ? message : []))
    .findLast((question) => prompts.includes(questionText(question)));
  const afterId = asked?.id ?? '';
  const following = asked ? prompts.indexOf(questionText(asked)) + 1 : 0;

  const shown = useChat(currentSettings);
  const startsBare = useChat(({ currentId }) => currentId === null) && isEmpty(shown);
  useEffect(() => {
    if (startsBare && !isEmpty(readTalkSettings())) setNewSettings(readTalkSettings());
  }, [startsBare]);

  return {
    prompts,
    index: moved?.afterId === afterId ? moved.index : following,
    settings: isEmpty(shown) ? readTalkSettings() : shown,
    moveTo: (index: number) => setMoved({ afterId, index: Math.max(index, 0) }),
    startOver() {
      navigate(null);
      setMoved(undefined);
    },
    /** For after the stored prompts have changed. */
    reread() {
      setOwn(readPreparedPrompts());
      setMoved(undefined);
    },
  };
}

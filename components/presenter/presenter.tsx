import { History, X } from 'lucide-react';
import { useLayoutEffect, useMemo, useState } from 'react';
import { Composer } from '@/components/composer/composer';
import { useStarters } from '@/components/composer/use-starters';
import { useMessages } from '@/components/locale';
import { Player } from '@/components/replay/player';
import { Announcer } from '@/components/reply/announcer';
import { Button, IconButton } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { useBranch, useChat, useReply, useSendContext } from '@/components/use-chat';
import { navigate } from '@/lib/client/conversations/history/navigation';
import { stopReplies } from '@/lib/client/conversations/receiving/stop-replies';
import { sendQuestion } from '@/lib/client/conversations/sending/send';
import { readPreparedPrompts, writePreparedPrompts } from '@/lib/client/presenter/prepared-prompts';
import type { Recording } from '@/lib/client/replay/recording';
import { questionText } from '@/lib/client/storage/records';
import type { Problem } from '@/lib/core/errors/app-error';
import { presenterMessages } from '@/lib/core/i18n/messages/presenter';
import { PresenterBar } from './presenter-bar';
import { PromptBar } from './prompt-bar';
import { PromptList } from './prompt-list';
import { PromptsDialog } from './prompts-dialog';
import { Stage } from './stage';
import { useClicker } from './use-clicker';
import { useRehearsals } from './use-rehearsals';

export default function Presenter({ onExit }: { onExit(): void }) {
  const t = useMessages(presenterMessages);
  const context = useSendContext();
  const currentId = useChat((state) => state.currentId);
  const { branch, lastReply } = useBranch();
  const status = useReply(lastReply, (reply) => reply.status);
  const busy = status === 'streaming';

  const starters = useStarters();
  const [own, setOwn] = useState(readPreparedPrompts);
  const prompts = useMemo(
    () => (own.length > 0 ? own : starters.map(({ prompt }) => prompt)),
    [own, starters],
  );
  const rehearsals = useRehearsals(prompts);
  const [index, setIndex] = useState(0);
  const [slow, setSlow] = useState(false);
  const [typing, setTyping] = useState(false);
  const [editing, setEditing] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const [replayingId, setReplayingId] = useState<string>();
  const [standIns, setStandIns] = useState(new Map<string, Recording>());

  const asked = branch.at(-2)?.message;
  const recording =
    asked?.role === 'user' && status !== 'done' ? rehearsals.get(questionText(asked)) : undefined;
  const replaying = recording && replayingId === lastReply?.id;
  const failed = status === 'failed' || status === 'interrupted' || status === 'stopped';

  const ask = (position: number) => {
    const prompt = prompts[position];
    if (busy || !prompt) return;
    setProblem(sendQuestion(prompt, context));
    setIndex(position + 1);
  };
  // It also works on a turn that merely hangs, which is how bad Wi-Fi usually fails.
  const playRecording = () => {
    if (!recording || !currentId || !lastReply) return;
    stopReplies(currentId);
    setReplayingId(lastReply.id);
    setStandIns(new Map(standIns).set(lastReply.id, recording));
  };

  useFullScreen();
  useClicker({
    next: () => (status === 'waiting' ? approveByClicker() : ask(index)),
    previous: () => setIndex(Math.max(index - 1, 0)),
    recording: playRecording,
    slow: () => setSlow(!slow),
  });

  const backToLive = (
    <IconButton label={t.backToLive} onClick={() => setReplayingId(undefined)}>
      <X />
    </IconButton>
  );
  return (
    <div className="flex min-w-0 flex-1 flex-col [--column:62rem]">
      {!replaying && (
        <PresenterBar
          {...{ slow, typing, onExit }}
          onSlow={() => setSlow(!slow)}
          onTyping={() => setTyping(!typing)}
          onEditPrompts={() => setEditing(true)}
          onRestart={() => {
            navigate(null);
            setIndex(0);
          }}
        />
      )}
      <main className="flex min-h-0 flex-1 flex-col">
        {replaying ? (
          <Player recording={recording} actions={backToLive} />
        ) : (
          <>
            {branch.length > 0 ? (
              <Stage messages={branch.map(({ message }) => message)} {...{ slow, standIns }} />
            ) : (
              <PromptList {...{ prompts, index, rehearsals }} onAsk={ask} />
            )}
            <div className="reading-column grid grid-cols-1 gap-2 pb-3">
              {problem && <ProblemNote role="alert" problem={problem} />}
              {status === 'waiting' && (
                <p className="text-center text-muted text-xs pointer-coarse:hidden">
                  {t.approveHint}
                </p>
              )}
              {recording && failed && (
                <Button variant="primary" onClick={playRecording} className="h-10">
                  <History />
                  {t.playRecording}
                </Button>
              )}
              {typing ? (
                <div>
                  <Composer conversationId={currentId} busy={busy} ready />
                </div>
              ) : (
                <PromptBar
                  {...{ prompts, index, busy }}
                  rehearsed={rehearsals.has(prompts[index] ?? '')}
                  onMove={setIndex}
                  onAsk={() => ask(index)}
                />
              )}
            </div>
          </>
        )}
        <Announcer reply={lastReply} />
      </main>
      {editing && (
        <PromptsDialog
          prompts={prompts}
          onDone={(edited) => {
            setEditing(false);
            if (edited.join('\n') === prompts.join('\n')) return;
            writePreparedPrompts(edited);
            setOwn(edited);
            setIndex(0);
          }}
        />
      )}
    </div>
  );
}

/** The first press shows the Approve button and the second presses it, so none approves by accident. */
function approveByClicker() {
  const approve = document.querySelector<HTMLElement>('[data-state="approval"] [type="submit"]');
  if (approve === document.activeElement) approve?.click();
  else approve?.focus();
}

/** Everything is sized in rem, so one font size scales the whole page to the projector. */
const LARGE_TYPE = 'clamp(1.125rem, min(1.5vw, 2.25vh), 3rem)';

function useFullScreen() {
  useLayoutEffect(() => {
    const page = document.documentElement;
    page.style.fontSize = LARGE_TYPE;
    // An iPhone has no full screen, and any browser may refuse it. Presenting works without.
    page.requestFullscreen?.().catch(() => {});
    return () => {
      page.style.fontSize = '';
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, []);
}

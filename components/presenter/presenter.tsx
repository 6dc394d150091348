import { History, X } from 'lucide-react';
import { useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { Composer } from '@/components/composer/composer';
import { useMessages } from '@/components/locale';
import { Player } from '@/components/replay/player';
import { Announcer } from '@/components/reply/announcer';
import { Button, IconButton } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { useBranch, useChat, useReply, useSendContext } from '@/components/use-chat';
import { setNewSettings } from '@/lib/client/conversations/history/edit-conversation';
import { sendQuestion } from '@/lib/client/conversations/sending/send';
import { chatStore } from '@/lib/client/conversations/state/chat-store';
import { kitError } from '@/lib/client/presenter/kit-error';
import { writePreparedPrompts, writeTalkSettings } from '@/lib/client/presenter/prepared-talk';
import { recordedFiles, wentWell } from '@/lib/client/presenter/rehearsal';
import { standIn } from '@/lib/client/presenter/stand-in';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { keepFiles } from '@/lib/client/storage/files';
import { questionFiles, questionText } from '@/lib/client/storage/records';
import type { Problem } from '@/lib/core/errors/app-error';
import { presenterMessages } from '@/lib/core/i18n/messages/presenter';
import type { AttachedFile } from '@/lib/core/protocol/stored-records';
import { callsOf, type Reply } from '@/lib/core/reply/reply';
import { preloadViews } from './preload-views';
import { PresenterBar } from './presenter-bar';
import { PromptBar } from './prompt-bar';
import { PromptList } from './prompt-list';
import { PromptsDialog } from './prompts-dialog';
import { Stage } from './stage';
import { scrollAnswer, useClicker } from './use-clicker';
import { type Pin, useRehearsals } from './use-rehearsals';
import { useTalk } from './use-talk';

export default function Presenter({ onExit }: { onExit(): void }) {
  const t = useMessages(presenterMessages);
  const context = useSendContext();
  const currentId = useChat((state) => state.currentId);
  const loading = useChat(({ currentId: id, threads }) => id !== null && !threads.has(id ?? ''));
  const { branch, lastReply } = useBranch();
  const status = useReply(lastReply, (reply) => reply.status);
  const recorded = useReply(lastReply, (reply) => reply.recorded);
  const failed = useReply(lastReply, hasFailed);
  const busy = status === 'streaming' || loading;

  const { prompts, index, settings, moveTo, startOver, reread } = useTalk();
  const { rehearsals, pin } = useRehearsals(prompts);
  const [slow, setSlow] = useState(false);
  const [editing, setEditing] = useState(false);
  // A field that stayed open after its question would take the keys that are meant as shortcuts.
  const [typing, setTyping] = useUntilNextReply<boolean>(lastReply);
  const [problem, setProblem] = useUntilNextReply<Problem>(lastReply);
  const [played, setPlayed] = useState<LiveReply>();
  const replaying = played && played === lastReply;

  const asked = branch.at(-2)?.message;
  const question = asked?.role === 'user' ? questionText(asked) : '';
  const rehearsal = rehearsals.get(question);
  const pinned = rehearsal?.pinned === true && rehearsal.replyId === lastReply?.id;
  const canPin = lastReply && status === 'done' && !recorded && prompts.includes(question);
  const tryPin: Pin = (...pinning) => pin(...pinning).catch((error) => setProblem(error.problem));

  const ask = async (position: number) => {
    const prompt = prompts[position];
    if (busy || !prompt) return;
    writeTalkSettings(settings);
    const rehearsed = rehearsals.get(prompt);
    const files = rehearsed?.attached?.length
      ? await recordedFiles({ ...rehearsed, events: [] })
      : [];
    const refusal = sendQuestion(prompt, context, undefined, rehearsed?.attached);
    const sentIn = chatStore.getState().currentId;
    if (sentIn && !refusal && files.length > 0) void keepFiles(sentIn, files);
    setProblem(refusal);
  };
  // It also works on a turn that merely hangs, which is how bad Wi-Fi usually fails.
  const playRecording = () => {
    if (!lastReply) return;
    if (recorded) setPlayed(lastReply);
    else if (rehearsal) setPlayed(standIn(lastReply, rehearsal));
    else setProblem(kitError('no-recording').problem);
  };

  useFullScreen();
  useEffect(preloadViews, []);
  useClicker({
    next() {
      setPlayed(undefined);
      if (status === 'waiting') approveByClicker();
      else if (busy || !scrollAnswer(1)) void ask(index);
    },
    previous: () => (replaying ? setPlayed(undefined) : scrollAnswer(-1) || moveTo(index - 1)),
    recording: playRecording,
    // A clicker's third button is easily pressed by mistake, so it leaves a good answer alone.
    rescue: () => lastReply && !wentWell(lastReply.getReply()) && playRecording(),
    slow: () => setSlow(!slow),
  });

  return (
    <div className="flex min-w-0 flex-1 flex-col [--column:62rem]">
      {!replaying && (
        <PresenterBar
          {...{ slow, typing, pinned, onExit }}
          onSlow={() => setSlow(!slow)}
          onTyping={() => setTyping(!typing)}
          onPin={
            canPin
              ? () =>
                  tryPin(
                    question,
                    pinned
                      ? undefined
                      : toRehearsal(lastReply, asked?.role === 'user' ? questionFiles(asked) : []),
                  )
              : undefined
          }
          onEditPrompts={() => setEditing(true)}
          onRestart={startOver}
        />
      )}
      <main className="flex min-h-0 flex-1 flex-col">
        {replaying ? (
          <StandInPlayer question={question} reply={played} onClose={() => setPlayed(undefined)} />
        ) : (
          <>
            {branch.length > 0 || loading ? (
              <Stage messages={branch.map(({ message }) => message)} slow={slow} />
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
              {rehearsal && failed && (
                <Button variant="primary" onClick={playRecording} className="h-10">
                  <History />
                  {t.playRecording}
                </Button>
              )}
              {typing ? (
                <div>
                  <Composer conversationId={currentId} busy={busy} ready={!loading} />
                </div>
              ) : (
                <PromptBar
                  {...{ prompts, index, busy }}
                  rehearsal={rehearsals.get(prompts[index] ?? '')}
                  onMove={moveTo}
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
          kit={{ prompts, rehearsals, settings }}
          onPin={tryPin}
          onPrompts={(edited) => {
            if (edited.join('\n') === prompts.join('\n')) return;
            writePreparedPrompts(edited);
            reread();
          }}
          onInstalled={(kit) => {
            setEditing(false);
            reread();
            startOver();
            setNewSettings(kit.settings);
          }}
          onClose={() => setEditing(false)}
        />
      )}
    </div>
  );
}

const toRehearsal = ({ id, record }: LiveReply, attached: AttachedFile[]) => ({
  replyId: id,
  attached,
  events: record.events,
  storedIn: record.conversationId,
});

/** The model or a tool failed in this reply, even if it ended with an answer. */
function hasFailed(reply: Reply): boolean {
  if (reply.recorded) return false;
  if (reply.sourcesDown?.length || callsOf(reply).at(-1)?.state === 'failed') return true;
  return !['streaming', 'waiting', 'done'].includes(reply.status);
}

function useUntilNextReply<Value>(reply: LiveReply | undefined) {
  const [held, hold] = useState<{ reply?: LiveReply; value?: Value }>({});
  if (held.reply !== reply) hold({ reply });
  return [held.value, (value?: Value) => hold({ reply, value })] as const;
}

function StandInPlayer(props: { question: string; reply: LiveReply; onClose(): void }) {
  const { question, reply, onClose } = props;
  const t = useMessages(presenterMessages);
  const recording = useMemo(
    () => ({ title: question, turns: [{ question, events: reply.record.events }] }),
    [question, reply],
  );
  const backToLive = (
    <IconButton label={t.backToLive} onClick={onClose}>
      <X />
    </IconButton>
  );
  return <Player recording={recording} actions={backToLive} />;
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

import { LinkedReplay } from '@/components/replay/linked-replay';

/** Open to everyone: it holds nothing of the deployment's, and reaches no model or tool. */
export default function Replay() {
  return <LinkedReplay />;
}

interface TreeNode {
  id: string;
  parentId: string | null;
}

export interface BranchStep<Node> {
  message: Node;
  /** The message and its other versions, oldest first. */
  versions: Node[];
}

/**
 * The branch through `branchId`, from the first message to the newest below it. `messages` are in
 * order of creation. One whose parent was lost follows the message created before it.
 */
export function branchThrough<Node extends TreeNode>(
  messages: Node[],
  branchId: string,
): BranchStep<Node>[] {
  const parents = new Map<string, string | null>();
  const children = new Map<string | null, Node[]>();
  let previous: string | null = null;
  for (const message of messages) {
    const { id, parentId } = message;
    const parent: string | null = parentId === null || parents.has(parentId) ? parentId : previous;
    parents.set(id, parent);
    children.set(parent, [...(children.get(parent) ?? []), message]);
    previous = id;
  }

  const chosen = new Set<string>();
  for (let id: string | null | undefined = branchId; id; id = parents.get(id)) chosen.add(id);

  // For each message, the child under which the conversation last went on.
  const continued = new Map<string | null, string>();
  for (const newest of messages.toReversed()) {
    for (let id: string | null = newest.id; id; ) {
      const parent: string | null = parents.get(id) ?? null;
      if (continued.has(parent)) break;
      continued.set(parent, id);
      id = parent;
    }
  }

  const branch: BranchStep<Node>[] = [];
  let versions = children.get(null);
  while (versions) {
    const latest = continued.get(branch.at(-1)?.message.id ?? null);
    const message = (versions.find(({ id }) => chosen.has(id)) ??
      versions.find(({ id }) => id === latest)) as Node;
    branch.push({ message, versions });
    versions = children.get(message.id);
  }
  return branch;
}

export function messagesUpTo<Node extends TreeNode>(messages: Node[], id: string): Node[] {
  const branch = branchThrough(messages, id).map(({ message }) => message);
  return branch.slice(0, branch.findIndex((message) => message.id === id) + 1);
}

export function byCreation(a: { createdAt: number }, b: { createdAt: number }): number {
  return a.createdAt - b.createdAt;
}

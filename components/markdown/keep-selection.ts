import { Component, type ReactNode } from 'react';

type Ends = Parameters<Selection['setBaseAndExtent']>;

/**
 * React extends a text by replacing all of it, which drops a selection that starts or ends there.
 * This puts it back. It is a class because no hook runs just before the DOM changes.
 */
export class KeepSelection extends Component<{ children: ReactNode }> {
  #hasSelection = false;

  // Asking for the selection forces a layout, so it is not done for every token.
  readonly #onSelectionChange = () => {
    this.#hasSelection = getSelection()?.isCollapsed === false;
  };

  override componentDidMount() {
    document.addEventListener('selectionchange', this.#onSelectionChange);
  }

  override componentWillUnmount() {
    document.removeEventListener('selectionchange', this.#onSelectionChange);
  }

  override getSnapshotBeforeUpdate(): Ends | null {
    const selection = this.#hasSelection ? getSelection() : null;
    if (!selection?.anchorNode || !selection.focusNode) return null;
    return [
      selection.anchorNode,
      selection.anchorOffset,
      selection.focusNode,
      selection.focusOffset,
    ];
  }

  override componentDidUpdate(_props: unknown, _state: unknown, ends: Ends | null) {
    const selection = ends && getSelection();
    if (!ends || !selection) return;
    const [anchor, from, focus, to] = ends;
    const moved = selection.anchorOffset !== from || selection.focusOffset !== to;
    if (moved && holds(anchor, from) && holds(focus, to)) selection.setBaseAndExtent(...ends);
  }

  override render() {
    return this.props.children;
  }
}

function holds(node: Node, offset: number): boolean {
  return node.isConnected && offset <= (node.nodeValue ?? node.childNodes).length;
}

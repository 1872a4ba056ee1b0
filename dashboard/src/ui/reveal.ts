/** Scrolls no further than it takes. The style sheet's scroll padding keeps it clear of the bars. */
export function reveal(element: Element | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** A ref for a dialog or a form: each alert that appears in it is scrolled into view. */
export function revealAlerts(container: HTMLElement | null): () => void {
  const observer = new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]).filter((node) => node instanceof Element);
    const alerts = added.map((node) => (node.matches('[role=alert]') ? node : node.querySelector('[role=alert]')));
    reveal(alerts.find(Boolean) ?? null);
  });
  if (container) {
    observer.observe(container, { childList: true, subtree: true });
  }
  return () => observer.disconnect();
}

const DIALOG = '[role=dialog], [role=alertdialog]';
/** The focus only passes through these. */
const PASSAGE = '[role=menu], [data-base-ui-focus-guard]';

interface Place {
  element: HTMLElement;
  /** From its parent outwards, each with the position of the child that led to it. */
  ancestors: { element: HTMLElement; position: number }[];
  page: string;
}

function placeOf(element: HTMLElement): Place {
  const ancestors = [];
  for (let child = element; child.parentElement; child = child.parentElement) {
    ancestors.push({ element: child.parentElement, position: [...child.parentElement.children].indexOf(child) });
  }
  return { element, ancestors, page: location.pathname };
}

/** The control itself, or else what has taken its place, what comes before that, or what held it. */
function candidatesFor({ element, ancestors, page }: Place): (Element | null | undefined)[] {
  if (page !== location.pathname) {
    return [element, document.querySelector('main')];
  }
  const around = ancestors.flatMap(({ element: parent, position }) => [
    parent.children[position],
    parent.children[position - 1],
    parent,
  ]);
  return [element, ...around];
}

function tryFocus(candidate: Element | null | undefined): boolean {
  if (!(candidate instanceof HTMLElement) || candidate.getClientRects().length === 0) {
    return false;
  }
  if (candidate.tabIndex < 0 && !candidate.hasAttribute('tabindex')) {
    candidate.tabIndex = -1;
    candidate.addEventListener('blur', () => candidate.removeAttribute('tabindex'), { once: true });
  }
  candidate.focus({ preventScroll: true });
  // A row may have moved, and someone at the keyboard must see where.
  if (candidate.matches(':focus-visible:not(main)')) {
    candidate.scrollIntoView({ block: 'nearest' });
  }
  return document.activeElement === candidate;
}

/**
 * When the focused element leaves the page, as a dialog or a released row does, a browser drops the focus. This returns
 * it to where the user last was, or as near to that as is left. Gives the way to stop.
 */
export function keepFocus(): () => void {
  /** The last place in the page, and in each open dialog. */
  const places = new Map<Element, Place>();
  let focused: Element | undefined;

  function note({ target }: FocusEvent) {
    if (target instanceof HTMLElement) {
      focused = target;
      if (!target.closest(PASSAGE)) {
        places.set(target.closest(DIALOG) ?? document.body, placeOf(target));
      }
    }
  }

  /** A click on nothing gives the focus up. A click on a control is followed by its own focus event. */
  function release({ target }: PointerEvent) {
    if (target instanceof Node && !focused?.contains(target) && !document.querySelector(`${DIALOG}, ${PASSAGE}`)) {
      focused = undefined;
    }
  }

  function restore() {
    [...places.keys()].filter((layer) => !layer.isConnected).forEach((layer) => places.delete(layer));
    const place = places.get([...document.querySelectorAll(DIALOG)].at(-1) ?? document.body);
    if (place && document.activeElement === document.body) {
      candidatesFor(place).some(tryFocus);
    }
  }

  const observer = new MutationObserver((changes) => {
    if (changes.some(({ removedNodes }) => [...removedNodes].some((node) => node.contains(focused ?? null)))) {
      // By then a closed dialog no longer hides the page from screen readers.
      requestAnimationFrame(restore);
    }
  });
  observer.observe(document.body, { childList: true, subtree: true });
  document.addEventListener('focusin', note);
  document.addEventListener('pointerdown', release);
  return () => {
    observer.disconnect();
    document.removeEventListener('focusin', note);
    document.removeEventListener('pointerdown', release);
  };
}

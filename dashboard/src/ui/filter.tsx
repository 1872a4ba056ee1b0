import { useState } from 'react';
import { useSearchParams } from 'react-router';

export interface Filter {
  text: string;
  setText: (text: string) => void;
  /** Whether every word of the filter is somewhere in these texts. */
  passes: (...texts: (string | undefined)[]) => boolean;
}

/** A text filter that is kept in the address, so that a view can be shared. */
export function useFilter(): Filter {
  const [parameters, setParameters] = useSearchParams();
  // The router updates in a transition, which is too late for the text of an input.
  const [text, setText] = useState(parameters.get('filter') ?? '');
  const words = text.toLowerCase().split(/\s+/);
  return {
    text,
    setText: (filter) => {
      setText(filter);
      setParameters(filter ? { filter } : {}, { replace: true });
    },
    passes: (...texts) => {
      const all = texts.join(' ').toLowerCase();
      return words.every((word) => all.includes(word));
    },
  };
}

export function FilterInput({ filter, hint }: { filter: Filter; hint: string }) {
  return (
    <input
      type="search"
      className="filter"
      aria-label="Filter"
      placeholder={hint}
      value={filter.text}
      onChange={(event) => filter.setText(event.target.value)}
    />
  );
}

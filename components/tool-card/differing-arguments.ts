import { createContext } from 'react';

/** In a comparison: by call id, the `data-field` of each argument that another model chose differently. */
export const DifferingArguments = createContext<ReadonlyMap<string, string[]> | undefined>(
  undefined,
);

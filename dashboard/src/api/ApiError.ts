/** A request that failed. The message is a sentence for the user. */
export class ApiError extends Error {
  constructor(
    message: string,
    /** Absent when no answer came. */
    readonly status?: number,
    /** The path to the input at fault, such as `breaker.openFor`. */
    readonly field?: string,
    /** The number under which the write waits for a second person. */
    readonly changeRequest?: number,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** The input that an error blames. An item of a list stands for the list. */
export function fieldAtFault(error: unknown): string | undefined {
  return error instanceof ApiError ? error.field?.replace(/\[\d+\]$/, '') : undefined;
}

/** The error's sentence, if it blames this input. */
export function complaintAbout(field: string, error: Error | null): string | undefined {
  return fieldAtFault(error) === field ? error?.message : undefined;
}

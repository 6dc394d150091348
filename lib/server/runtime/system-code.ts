/** The code of a network or file error, such as ECONNREFUSED, however deeply it is wrapped. */
export function systemCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code } = error as NodeJS.ErrnoException;
  return systemCode(error.cause) ?? (typeof code === 'string' ? code : undefined);
}

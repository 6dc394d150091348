const decoded = new Map<string, string>();

function decodeEntity(entity: string): string {
  const known = decoded.get(entity);
  if (known) return known;
  // The browser has the table of 2,000 names. Only one entity at a time reaches its parser.
  const text = new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent ?? '';
  const result = text.length <= 2 ? text : entity;
  decoded.set(entity, result);
  return result;
}

export function decodeEntities(text: string): string {
  return text.replace(/&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi, decodeEntity);
}

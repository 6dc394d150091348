/** Not SVG, which can hold scripts, and never an address, which the page would have to load. */
const SAFE_IMAGE = /^data:image\/(png|jpeg|gif|webp|avif);base64,[a-z\d+/]+=*$/i;

export function isSafeImage(url: unknown): url is string {
  return typeof url === 'string' && SAFE_IMAGE.test(url);
}

/** A result shows pictures by listing their data URLs as `images`, beside a `result` or fields. */
export function splitImages(output: unknown): { images: string[]; rest: unknown } {
  const { images } = Object(output);
  if (!Array.isArray(images) || images.length === 0 || !images.every(isSafeImage)) {
    return { images: [], rest: output };
  }
  const { images: _, ...fields } = output as Record<string, unknown>;
  const onlyResult = Object.keys(fields).every((key) => key === 'result');
  return { images, rest: onlyResult ? fields.result : fields };
}

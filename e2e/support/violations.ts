import AxeBuilder from '@axe-core/playwright';

/** Stops all motion first, as text that is still fading in has too little contrast. */
export async function violationsIn(page, selector = 'html') {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  return (await new AxeBuilder({ page }).include(selector).analyze()).violations;
}

/** The only way in to the math renderer, which stays out of the first load. */
export const loadMath = () => import('./render-math');

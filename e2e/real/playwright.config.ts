import config from '../../playwright.config';

/** Trials need programs that `npm test` doesn't install. */
export default { ...config, testDir: '.', testMatch: '*.trial.ts', workers: 1 };

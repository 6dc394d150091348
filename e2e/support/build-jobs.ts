export async function setup() {
  await import('../../scripts/build-jobs.js');
}

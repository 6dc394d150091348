import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs a program until `stop`, and resolves once its output matches `ready`. */
export async function startProgram(command, args, options, ready) {
  const child = spawn(command, args, options);
  const exited = once(child, 'exit');
  let log = '';

  await new Promise((resolve, reject) => {
    let started = false;
    const onOutput = (chunk) => {
      log += chunk;
      started ||= ready.test(log);
      if (started) resolve();
    };
    child.stdout.on('data', onOutput);
    child.stderr.on('data', onOutput);
    exited.then(() => reject(new Error(`${command} did not start:\n${log}`)), reject);
  });

  return {
    pid: child.pid,
    log: () => log,
    async stop(signal = 'SIGKILL') {
      child.kill(signal);
      await exited;
    },
  };
}

import 'server-only';
import { ConfigError, getConfig } from './config/config';
import { drainTurns } from './turn/running-turns';

// The server stays up on bad configuration, so that its page can show the same list.
try {
  getConfig();
} catch (error) {
  if (!(error instanceof ConfigError)) throw error;
  console.error(error.message);
}

process.once('SIGTERM', drainTurns);

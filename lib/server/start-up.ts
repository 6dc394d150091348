import 'server-only';
import { recordPeerAddresses } from './access/client-address';
import { ConfigError, getConfig } from './config/config';
import { databaseHealth } from './database/database';
import { startSources } from './sources/running-sources';
import { drainTurns } from './turn/running/running-turns';

// The server stays up on bad configuration, so that its page can show the same list.
try {
  getConfig();
  // Vercel may freeze an instance until its first request, so there that request starts them.
  if (!process.env.VERCEL) {
    startSources();
    // Its first use migrates it.
    void databaseHealth();
  }
} catch (error) {
  if (!(error instanceof ConfigError)) throw error;
  console.error(error.message);
}

recordPeerAddresses();
process.once('SIGTERM', drainTurns);

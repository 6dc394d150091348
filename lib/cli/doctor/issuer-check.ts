import { checkClient, discoverIssuer } from '@/lib/server/access/issuer';
import { matchesUser } from '@/lib/server/config/people/user-patterns';
import type { Check } from './check';

const subject = 'Sign-in';

export const issuerCheck: Check = {
  subject,
  async *run({ OIDC_ISSUER, OIDC_TRUSTED_DOMAINS, ALLOWED_USERS = [], ADMIN_USERS = [] }) {
    if (!OIDC_ISSUER) return;
    let claims: string[] | undefined;
    try {
      const issuer = await discoverIssuer();
      await checkClient(issuer);
      claims = issuer.serverMetadata().claims_supported;
    } catch (error) {
      const fix = 'Check OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET. See docs/teams.md.';
      yield { status: 'fail', subject, detail: (error as Error).message, fix };
      return;
    }
    const detail = `The issuer answered and did not refuse the client. It must allow the redirect address <this app>/api/auth/callback. Let in: ${ALLOWED_USERS.join(', ')}.`;
    yield { status: 'ok', subject, detail };

    if (claims && !claims.includes('email_verified') && !OIDC_TRUSTED_DOMAINS) {
      const detail = 'The issuer does not list email_verified, so people may be refused.';
      const fix =
        'Set OIDC_TRUSTED_DOMAINS to the domains that it controls, or have Entra ID send xms_edov.';
      yield { status: 'warn', subject, detail, fix };
    }
    const shutOut = ADMIN_USERS.filter(
      (admin) => !admin.includes('*') && !matchesUser(ALLOWED_USERS, admin),
    );
    if (shutOut.length > 0) {
      const detail = `In ADMIN_USERS, but unable to sign in: ${shutOut.join(', ')}.`;
      yield { status: 'warn', subject, detail, fix: 'Add them to ALLOWED_USERS.' };
    }
  },
};

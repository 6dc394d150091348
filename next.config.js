import { PHASE_PRODUCTION_BUILD } from 'next/constants.js';
import { filesToTrace, refuseSecretsInFiles } from './scripts/files-to-trace.js';

// The Content-Security-Policy needs a nonce for each page, so proxy.ts sets that one.
const SECURITY_HEADERS = Object.entries({
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
  'Referrer-Policy': 'same-origin',
  'Permissions-Policy': 'camera=(), geolocation=(), microphone=()',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Strict-Transport-Security': 'max-age=15552000',
}).map(([key, value]) => ({ key, value }));

// Only a child process imports these, which tracing doesn't follow. A package gets the engine from npm instead.
const JOBS = ['./build/jobs/**', './node_modules/{@duckdb,detect-libc}/**'];

/** @type {import('next').NextConfig} */
const config = {
  // With these on, `next dev` writes an AGENTS.md into the project.
  agentRules: false,
  experimental: { agentUpgrade: false },
  devIndicators: false,
  poweredByHeader: false,
  // A bundler would take over its `import()`, by which a tool's module loads Node's own and ESM packages.
  serverExternalPackages: ['jiti'],
  outputFileTracingIncludes: {
    // The PDF reader opens these by name, for Chinese text.
    '/api/**': ['node_modules/pdfjs-dist/cmaps/*'],
    // Only for Vercel: any other build reads these files where it runs, and must not carry them along.
    ...(process.env.VERCEL && {
      '/**': filesToTrace(process.env),
      '/{,c/*,api/chat,api/files,api/tools,api/tools/offer}': JOBS,
    }),
  },
  // The app has no images to optimise, and the package must not hold one platform's binaries.
  images: { unoptimized: true },
  ...(process.env.BUILD_STANDALONE && {
    output: 'standalone',
    outputFileTracingExcludes: { '*': ['node_modules/{sharp,@img}/**'] },
  }),
  headers: async () => [{ source: '/:path*', headers: SECURITY_HEADERS }],
  // `npm test` runs the type checker; a deployment need not run it again.
  typescript: { ignoreBuildErrors: true },
};

export default function configure(phase) {
  if (process.env.VERCEL && phase === PHASE_PRODUCTION_BUILD) refuseSecretsInFiles();
  return config;
}

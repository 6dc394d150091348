/** @type {import('next').NextConfig} */
export default {
  agentRules: false,
  devIndicators: false,
  poweredByHeader: false,
  // `npm test` runs the type checker; a deployment need not run it again.
  typescript: { ignoreBuildErrors: true },
};

/** @type {import('next').NextConfig} */
export default {
  agentRules: false,
  // Keeps Next from taking the product's folder, with its proxy and packages, for this app's root.
  turbopack: { root: import.meta.dirname },
  typescript: { ignoreBuildErrors: true },
};

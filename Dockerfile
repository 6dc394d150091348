# These steps have been run only outside Docker. The tests run the dist/ that they build.
FROM node:24-slim AS build
WORKDIR /source
ENV NEXT_TELEMETRY_DISABLED=1
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build:package
# Leaves the SQL engine, which is native and so is not in dist/.
RUN node scripts/swap-manifest.js && npm prune --ignore-scripts

FROM node:24-slim
COPY --from=build /source/package.json /app/
COPY --from=build /source/node_modules /app/node_modules
COPY --from=build /source/dist /app/dist
USER node
# Mount tools.config.json and its specs here.
WORKDIR /config
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 3000}/api/health`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/dist/cli.js", "--host", "0.0.0.0"]

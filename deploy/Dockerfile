# From the repository's root: docker build --file deploy/Dockerfile --tag gangway .
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
ENV NODE_ENV=production GANGWAY_HOST=0.0.0.0
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
RUN ln -s /app/bin/gangway.js /usr/local/bin/gangway
USER 1000:1000
EXPOSE 7400 7401
ENTRYPOINT ["gangway"]
CMD ["serve"]

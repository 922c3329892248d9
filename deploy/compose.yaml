# Two control planes and two runtimes behind Caddy, which gets the certificates.
# Put the variables that are required below in deploy/.env, then: docker compose up --build
name: gangway

x-node: &node
  image: gangway
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  # Longer than drain_seconds.
  stop_grace_period: 35s
  deploy:
    replicas: 2

x-settings: &settings
  GANGWAY_PUBLIC_URL: https://${CONTROL_PLANE_HOST:?the control plane's host name}
  GANGWAY_RUNTIME_URL: https://${RUNTIME_HOST:?the runtimes' host name}
  GANGWAY_RUNTIME_TOKEN: ${GANGWAY_RUNTIME_TOKEN:?openssl rand -hex 32}
  GANGWAY_METRICS_TOKEN: ${GANGWAY_METRICS_TOKEN:-}
  GANGWAY_TRUSTED_PROXIES: 1

x-health: &health
  interval: 5s
  timeout: 3s
  start_period: 30s

services:
  control-plane:
    <<: *node
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [control-plane]
    environment:
      <<: *settings
      GANGWAY_MASTER_KEY: ${GANGWAY_MASTER_KEY:?openssl rand -base64 32}
      GANGWAY_DATABASE_URL: postgres://gangway:${POSTGRES_PASSWORD:?openssl rand -hex 24}@postgres/gangway
      GANGWAY_REDIS_URL: redis://redis
    networks: [front, store]
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck:
      <<: *health
      test:
        [
          CMD,
          node,
          -e,
          "fetch('http://127.0.0.1:7400/readyz').then((r) => process.exit(r.ok ? 0 : 1))",
        ]

  runtime:
    <<: *node
    pull_policy: never
    command: [runtime]
    environment:
      <<: *settings
      GANGWAY_CONTROL_PLANE_URL: http://control-plane:7400
    networks: [front]
    depends_on:
      control-plane: { condition: service_healthy }
    healthcheck:
      <<: *health
      test:
        [
          CMD,
          node,
          -e,
          "fetch('http://127.0.0.1:7401/readyz').then((r) => process.exit(r.ok ? 0 : 1))",
        ]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ['80:80', '443:443']
    environment:
      CONTROL_PLANE_HOST: ${CONTROL_PLANE_HOST}
      RUNTIME_HOST: ${RUNTIME_HOST}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: gangway
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    networks: [store]
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, gangway]

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, '']
    networks: [store]

networks:
  front:
  store:
    internal: true

volumes:
  certificates:
  database:

# A server, a worker and PostgreSQL. Not built or run by this project's CI.
#
# There are no default secrets. Put these two in `.env` beside this file, each from
# `openssl rand -hex 32`, along with any other settings:
#
#   POSTGRES_PASSWORD=
#   BYLEAVE_SERVER_SECRET_KEY=
#
# After `docker compose up --detach`, `docker compose logs server` shows the first admin's link.
name: byleave

x-byleave: &byleave
  build: .
  init: true
  restart: unless-stopped
  # Longer than open requests and running jobs get at shutdown.
  stop_grace_period: 60s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - path: .env
      required: false
  environment:
    BYLEAVE_DATABASE_URL: postgresql://byleave@database/byleave
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    BYLEAVE_SERVER_SECRET_KEY: ${BYLEAVE_SERVER_SECRET_KEY:?set it in .env}
  depends_on:
    database:
      condition: service_healthy

services:
  server:
    <<: *byleave
    # Loopback only: put a proxy with TLS in front, and set BYLEAVE_SERVER_URL.
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["state:/data"]

  worker:
    <<: *byleave
    command: [worker]
    healthcheck:
      disable: true

  database:
    image: postgres:17
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: byleave
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      # Over TCP, since the first start briefly runs a server that has only a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=byleave]
      interval: 5s
      retries: 20
    volumes: ["database:/var/lib/postgresql/data"]

volumes:
  state:
  database:

# Copy .env.example to .env and fill it in, then: docker compose up --detach
name: grindstone

services:
  app:
    build: .
    restart: unless-stopped
    depends_on:
      db:
        condition: service_healthy
    environment:
      # The password stays out of the URL, so that any character can be in it.
      DATABASE_URL: postgres://grindstone@db/grindstone
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?copy .env.example to .env, and choose a password}
      GRINDSTONE_URL: ${GRINDSTONE_URL:-}
      GRINDSTONE_BIND: ${GRINDSTONE_BIND:-0.0.0.0}
      GRINDSTONE_PROXIES: ${GRINDSTONE_PROXIES:-}
      GRINDSTONE_BACKUPS: ${GRINDSTONE_BACKUPS:-}
      PORT: ${GRINDSTONE_PORT:-8000}
    # The same port inside and out, so that the links in the log work.
    ports:
      - ${GRINDSTONE_BIND:-0.0.0.0}:${GRINDSTONE_PORT:-8000}:${GRINDSTONE_PORT:-8000}
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_DB: grindstone
      POSTGRES_USER: grindstone
      POSTGRES_PASSWORD: *password
    healthcheck:
      # Over TCP: the server that runs during the first set-up listens on a socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=grindstone]
      interval: 5s
      start_period: 60s
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  data:
  database:

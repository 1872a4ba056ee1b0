# docker compose up: Postgres and the control plane. For a link: docker compose exec control-plane fusebox sign-in
name: fusebox

services:
  # Makes the database's password on the first start. Only these three containers see its volume.
  password:
    build: .
    command:
      - sh
      - -c
      - test -s /secrets/db-password || head -c 24 /dev/urandom | base64 > /secrets/db-password
    healthcheck:
      disable: true
    volumes:
      - secrets:/secrets

  postgres:
    image: postgres:17
    user: postgres
    restart: unless-stopped
    depends_on:
      password:
        condition: service_completed_successfully
    environment:
      POSTGRES_USER: fusebox
      POSTGRES_PASSWORD_FILE: /secrets/db-password
    healthcheck:
      # Over TCP, because while it first sets itself up it answers on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fusebox]
      interval: 2s
      retries: 60
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets:ro

  control-plane:
    build: .
    restart: unless-stopped
    # Well above the 10 s over which it sends its agents away.
    stop_grace_period: 30s
    depends_on:
      postgres:
        condition: service_healthy
    command:
      - sh
      - -c
      - FUSEBOX_DB_PASSWORD=$$(cat /secrets/db-password) exec fusebox serve
    environment:
      FUSEBOX_DB_URL: jdbc:postgresql://postgres:5432/fusebox
      FUSEBOX_DB_USER: fusebox
      FUSEBOX_PORT: ${FUSEBOX_PORT:-7070}
      FUSEBOX_ENVIRONMENT: ${FUSEBOX_ENVIRONMENT:-}
      # Left empty, they are made on the first start and kept in /data/tokens.env.
      FUSEBOX_ADMIN_TOKEN: ${FUSEBOX_ADMIN_TOKEN:-}
      FUSEBOX_AGENT_TOKEN: ${FUSEBOX_AGENT_TOKEN:-}
      FUSEBOX_SECRET_KEY: ${FUSEBOX_SECRET_KEY:-}
      FUSEBOX_OLD_SECRET_KEY: ${FUSEBOX_OLD_SECRET_KEY:-}
      FUSEBOX_KEEP_TRANSITIONS: ${FUSEBOX_KEEP_TRANSITIONS:-}
      FUSEBOX_KEEP_TRAFFIC: ${FUSEBOX_KEEP_TRAFFIC:-}
      FUSEBOX_APPROVAL: ${FUSEBOX_APPROVAL:-}
      FUSEBOX_TRUSTED_PROXIES: ${FUSEBOX_TRUSTED_PROXIES:-}
      FUSEBOX_OIDC_ISSUER: ${FUSEBOX_OIDC_ISSUER:-}
      FUSEBOX_OIDC_CLIENT_ID: ${FUSEBOX_OIDC_CLIENT_ID:-}
      FUSEBOX_OIDC_CLIENT_SECRET: ${FUSEBOX_OIDC_CLIENT_SECRET:-}
      FUSEBOX_OIDC_ADMIN_GROUPS: ${FUSEBOX_OIDC_ADMIN_GROUPS:-}
      FUSEBOX_OIDC_OPERATOR_GROUPS: ${FUSEBOX_OIDC_OPERATOR_GROUPS:-}
      FUSEBOX_OIDC_VIEWER_GROUPS: ${FUSEBOX_OIDC_VIEWER_GROUPS:-}
      FUSEBOX_OIDC_SERVICE_GROUPS: ${FUSEBOX_OIDC_SERVICE_GROUPS:-}
      FUSEBOX_OIDC_DEPENDENCY_GROUPS: ${FUSEBOX_OIDC_DEPENDENCY_GROUPS:-}
      FUSEBOX_OIDC_ADMIN_EMAILS: ${FUSEBOX_OIDC_ADMIN_EMAILS:-}
      FUSEBOX_OIDC_OPERATOR_EMAILS: ${FUSEBOX_OIDC_OPERATOR_EMAILS:-}
      FUSEBOX_OIDC_VIEWER_EMAILS: ${FUSEBOX_OIDC_VIEWER_EMAILS:-}
      FUSEBOX_OIDC_GROUPS_CLAIM: ${FUSEBOX_OIDC_GROUPS_CLAIM:-}
      FUSEBOX_OIDC_SCOPES: ${FUSEBOX_OIDC_SCOPES:-}
    ports:
      - ${FUSEBOX_HOST:-127.0.0.1}:${FUSEBOX_PORT:-7070}:${FUSEBOX_PORT:-7070}
    volumes:
      - data:/data
      - secrets:/secrets:ro

volumes:
  data:
  postgres:
  secrets:

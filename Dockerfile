FROM node:20-bookworm-slim AS node

FROM eclipse-temurin:17-jdk AS build
COPY --from=node /usr/local /usr/local
WORKDIR /src
COPY . .
RUN ./mvnw --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip=true package \
    && mkdir /opt/fusebox \
    && tar --extract --file cli/target/fusebox-*.tar.gz --directory /opt/fusebox --strip-components 1

FROM eclipse-temurin:17-jre
RUN apt-get update && apt-get install --yes --no-install-recommends curl && rm -r /var/lib/apt/lists
RUN useradd --uid 10001 --no-create-home fusebox \
    && install --directory --owner fusebox --mode 0700 /data \
    && install --directory --owner fusebox /secrets
COPY --from=build /opt/fusebox /opt/fusebox
COPY deploy/healthcheck /usr/local/bin/
USER 10001
ENV PATH=/opt/fusebox/bin:$PATH FUSEBOX_HOST=0.0.0.0 FUSEBOX_PORT=7070 FUSEBOX_DATA_DIR=/data
# The generated tokens and, without FUSEBOX_DB_URL, the embedded Postgres.
VOLUME /data
EXPOSE 7070
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["healthcheck"]
CMD ["fusebox", "serve"]

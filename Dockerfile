FROM python:3.13-slim-trixie AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/grindstone UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /src
# The dependencies get a layer of their own, since they change less often than the code.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.13-slim-trixie
# For backups. It must be as new as the server in docker-compose.yml.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home grindstone && install -d -o grindstone -m 700 /data
COPY --from=build /opt/grindstone /opt/grindstone
ENV PATH=/opt/grindstone/bin:$PATH GRINDSTONE_DATA=/data GRINDSTONE_CONTAINER=1 PORT=8000
USER grindstone
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
    CMD python -c "import http.client as h; c = h.HTTPConnection('127.0.0.1', $PORT); c.request('GET', '/health/'); exit(c.getresponse().status != 200)"
CMD ["sh", "-c", "exec grindstone serve --lan --port $PORT"]

# Not built or run by this project's CI, which has no Docker engine.
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
# Such as "[scanners,semantic]".
ARG EXTRAS=""
RUN python -m venv /opt/byleave \
    && /opt/byleave/bin/pip install --no-cache-dir --constraint constraints.txt ".${EXTRAS}"

FROM python:3.11-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates git \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data --no-create-home byleave \
    && install --directory --owner byleave --group byleave --mode 700 /data
COPY --from=build /opt/byleave /opt/byleave
ENV PATH=/opt/byleave/bin:$PATH BYLEAVE_HOME=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s --timeout=10s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/api/v1/ready'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["byleave"]
CMD ["serve", "--host", "0.0.0.0"]

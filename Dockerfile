FROM docker.io/mambaorg/micromamba:2 AS micromamba

# Debian 12 has no GCC 16, CMake 4.4, Node.js 26 or ONNX Runtime, so micromamba fetches them.
FROM debian:bookworm-slim AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
WORKDIR /source
COPY scripts/environment scripts/install-packages scripts/install-tools scripts/
COPY package.json package-lock.json ./
RUN scripts/install-packages build package && scripts/install-tools compiler node onnxruntime
COPY . .
RUN scripts/package

FROM debian:bookworm-slim
COPY --from=build /source/build/akin_*.deb /tmp/
RUN apt-get update \
 && apt-get install -y --no-install-recommends /tmp/akin_*.deb ca-certificates curl \
 && rm -rf /var/lib/apt/lists/* /tmp/akin_*.deb \
 && useradd --uid 10001 --no-create-home akin \
 && install -d -o akin -g akin /data

USER 10001
ENV XDG_CACHE_HOME=/data/cache
ENV AKIN_DB=/data/catalogue AKIN_LISTEN=0.0.0.0:50051 AKIN_HTTP=0.0.0.0:8080 AKIN_LOG_FORMAT=json
VOLUME /data
EXPOSE 50051 8080
HEALTHCHECK --start-period=5m \
  CMD curl --fail --silent --insecure --noproxy "*" "http${AKIN_TLS_KEY:+s}://127.0.0.1:${AKIN_HTTP##*:}/health"
ENTRYPOINT ["akin"]
CMD ["serve"]

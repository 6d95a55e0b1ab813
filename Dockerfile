FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=docker
RUN CGO_ENABLED=1 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /hindsight ./server/cmd/hindsight

FROM debian:bookworm-slim
# curl is for the health check.
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 /data
COPY --from=build /hindsight /usr/local/bin/hindsight
USER 10001:10001
# This address is beyond loopback, so the server asks for a token.
ENV HINDSIGHT_ADDR=0.0.0.0:8080 HINDSIGHT_DATA=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["hindsight"]
CMD ["serve"]

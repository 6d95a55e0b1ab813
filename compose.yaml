# Start:        docker compose up -d
# See the token: docker compose exec hindsight cat /data/token
services:
  hindsight:
    build: .
    restart: unless-stopped
    ports:
      - "127.0.0.1:8080:8080" # put a reverse proxy with TLS in front: docs/hosting.md
    environment:
      HINDSIGHT_TOKEN: ${HINDSIGHT_TOKEN:-} # when empty, one is made
    volumes:
      - library:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/healthz"]
      interval: 30s
      timeout: 5s
      start_period: 20s

volumes:
  library:

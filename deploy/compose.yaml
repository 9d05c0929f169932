# export MUSIC=~/Music AKIN_TOKEN=$(openssl rand -hex 24)
# docker compose -f deploy/compose.yaml up --detach
# docker compose -f deploy/compose.yaml exec akin akin index /music
services:
  akin:
    build: ..
    image: akin
    restart: unless-stopped
    environment:
      AKIN_TOKEN: ${AKIN_TOKEN:?set a token}
    # Published to this machine alone. Add TLS before widening that.
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
    volumes:
      - catalogue:/data
      - ${MUSIC:?name the music folder}:/music:ro
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    stop_grace_period: 20s

volumes:
  catalogue:

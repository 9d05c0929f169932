# Navidrome with akin's plugin, on one music folder. See docs/players.md.
services:
  akin:
    extends: {file: compose.yaml, service: akin}
    command: [serve, --watch, /music]
    environment:
      AKIN_READ_TOKEN: ${AKIN_READ_TOKEN:?set a token for the plugin}

  navidrome:
    image: docker.io/deluan/navidrome:latest
    restart: unless-stopped
    environment:
      ND_AGENTS: akin,deezer,lastfm,listenbrainz
      ND_PLUGINS_ENABLED: "true"
    ports:
      - 127.0.0.1:4533:4533
    volumes:
      - navidrome:/data
      - ../build/akin.ndp:/data/plugins/akin.ndp:ro
      - ${MUSIC:?name the music folder}:/music:ro

volumes:
  catalogue:
  navidrome:

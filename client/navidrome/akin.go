package main

// akin's calls, and its tracks as Navidrome's songs.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"github.com/extism/go-pdk"
)

type object = map[string]any

type track struct {
	Title           string            `json:"title"`
	Path            string            `json:"path"`
	Artist          string            `json:"artist"`
	Artists         []string          `json:"artists"`
	Album           string            `json:"album"`
	Attributes      map[string]string `json:"attributes"`
	DurationSeconds float64           `json:"duration_seconds"`
}

type match struct {
	Track track   `json:"track"`
	Score float64 `json:"score"`
	Group artist  `json:"group"`
}

func (s song) seed() object {
	return object{"lookup": object{
		"musicbrainz_id": s.MBID, "isrc": s.ISRC, "title": s.Name, "artist": s.Artist,
		"album": s.Album, "duration_seconds": float64(s.DurationMs) / 1000,
	}}
}

// song fills in missing tags as Navidrome does, so that an untagged file is matched too.
func (t track) song() song {
	names := append(t.Artists, cmp.Or(t.Artist, "[Unknown Artist]"))
	return song{
		Name:       cmp.Or(t.Title, strings.TrimSuffix(path.Base(t.Path), path.Ext(t.Path))),
		MBID:       t.Attributes["musicbrainz_recording_id"],
		ISRC:       t.Attributes["isrc"],
		Artists:    mapped(names, func(name string) artist { return artist{name} }),
		Album:      t.Album,
		AlbumMBID:  t.Attributes["musicbrainz_album_id"],
		DurationMs: uint32(t.DurationSeconds * 1000),
	}
}

func (m match) song() song { return m.Track.song() }

func (m match) sonic() sonicMatch { return sonicMatch{m.song(), m.Score} }

func findSimilar(request object) ([]match, error) {
	var answer struct{ Matches []match }
	err := call("Search/FindSimilar", request, &answer)
	return answer.Matches, err
}

func makePlaylist(request object) ([]match, error) {
	var answer struct {
		Tracks []track
		Scores []float64
	}
	err := call("Search/MakePlaylist", request, &answer)
	matches := make([]match, len(answer.Tracks))
	for i := range matches {
		matches[i] = match{Track: answer.Tracks[i], Score: answer.Scores[i]}
	}
	return matches, err
}

func call(method string, request object, answer any) error {
	address, _ := pdk.GetConfig("url")
	url := strings.TrimSuffix(cmp.Or(address, "http://akin:8080"), "/") + "/v1/" + method
	headers := map[string]string{"Content-Type": "application/json"}
	if token, _ := pdk.GetConfig("token"); token != "" {
		headers["Authorization"] = "Bearer " + token
	}
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	status, body, err := post(url, headers, body)
	if err != nil {
		return err
	}
	if status != 200 {
		return fmt.Errorf("akin answered %d: %s", status, body)
	}
	return json.Unmarshal(body, answer)
}

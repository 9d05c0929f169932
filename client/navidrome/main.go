// A Navidrome plugin that passes its questions about similar music on to an akin server.
package main

func main() {}

const maxResults = 1000 // The most tracks in one of akin's answers.

// song is how Navidrome names a song, in questions and in answers.
type song struct {
	Name       string   `json:"name"`
	MBID       string   `json:"mbid,omitempty"`
	ISRC       string   `json:"isrc,omitempty"`
	Artist     string   `json:"artist,omitempty"`
	Artists    []artist `json:"artists,omitempty"`
	Album      string   `json:"album,omitempty"`
	AlbumMBID  string   `json:"albumMbid,omitempty"`
	DurationMs uint32   `json:"durationMs,omitempty"`
}

type artist struct {
	Name string `json:"name"`
}

// question has the fields of all of Navidrome's requests.
type question struct {
	song
	Song      song `json:"song"`
	StartSong song `json:"startSong"`
	EndSong   song `json:"endSong"`
	Count     int  `json:"count"`
	Limit     int  `json:"limit"`
}

type sonicMatch struct {
	Song       song    `json:"song"`
	Similarity float64 `json:"similarity"`
}

//go:wasmexport nd_get_similar_songs_by_track
func instantMix() int32 {
	return respond(func(q question) (any, error) {
		found, err := findSimilar(object{"seeds": []object{q.seed()}, "k": q.size()})
		return object{"songs": mapped(found, match.song)}, err
	})
}

//go:wasmexport nd_get_similar_songs_by_album
func albumRadio() int32 {
	return respond(func(q question) (any, error) {
		return radio(object{"album": q.Artist + " - " + q.Name}, q.size())
	})
}

//go:wasmexport nd_get_similar_songs_by_artist
func artistRadio() int32 {
	return respond(func(q question) (any, error) { return radio(object{"artist": q.Name}, q.size()) })
}

//go:wasmexport nd_get_similar_artists
func similarArtists() int32 {
	return respond(func(q question) (any, error) {
		seeds := []object{{"artist": q.Name}}
		found, err := findSimilar(object{"seeds": seeds, "k": q.size(), "group": "ARTIST"})
		return object{"artists": mapped(found, func(m match) artist { return m.Group })}, err
	})
}

//go:wasmexport nd_get_sonic_similar_tracks
func sonicSimilarTracks() int32 {
	return respond(func(q question) (any, error) {
		found, err := findSimilar(object{"seeds": []object{q.Song.seed()}, "k": q.size()})
		return object{"matches": mapped(found, match.sonic)}, err
	})
}

//go:wasmexport nd_find_sonic_path
func sonicPath() int32 {
	return respond(func(q question) (any, error) {
		seeds := []object{q.StartSong.seed()}
		path, err := makePlaylist(object{"seeds": seeds, "to": q.EndSong.seed(), "length": q.size()})
		return object{"matches": mapped(path, match.sonic)}, err
	})
}

func radio(seed object, length int) (any, error) {
	found, err := makePlaylist(object{"seeds": []object{seed}, "length": length})
	return object{"songs": mapped(found, match.song)}, err
}

func (q question) size() int { return min(max(q.Count, q.Limit), maxResults) }

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

#include "common/search/groups.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <ranges>

#include "common/catalog/credits.h"
#include "common/catalog/files.h"
#include "common/catalog/fingerprints.h"
#include "common/core/folding.h"
#include "common/core/joined.h"
#include "common/core/spread.h"
#include "common/dsp/correlation.h"
#include "common/dsp/kernels.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// A group is judged by this many of its tracks, evenly spread.
constexpr std::size_t sample_size = 48;

constexpr std::size_t max_clusters = 6;

/// Two clusters whose tracks score over this with each other, on average, are one.
constexpr float same_cluster_score = 0.4F;

constexpr std::size_t max_albums_named = 5;

std::vector<Row> sample_of(Catalog& catalog, std::span<const Row> rows) {
  return rows_having(catalog, pooled_output, spread(rows, sample_size));
}

void merge_into(Cluster& cluster, const Cluster& other) {
  cluster.share += other.share;
  cluster.centre = blend(cluster.centre, other.centre, other.share / cluster.share);
}

/// `metadata` says whose artist and album are the seed's, for the rules that leave those out.
std::vector<Seed> to_seeds(View& view, std::vector<Row> rows, const Tags& metadata,
                           const std::string& what) {
  const std::vector<Cluster> clusters = find_clusters(view, rows);
  if (clusters.empty()) throw Error(Error::Kind::not_found, std::format("no track is {}", what));
  std::vector<Seed> seeds;
  for (const auto& [centre, share] : clusters) seeds.push_back({.point = centre, .weight = share});

  std::vector<Row> typical = sample_of(view.catalog, rows);
  std::ranges::stable_sort(typical, std::greater(),
                           [&](Row row) { return view.space.affinity(clusters[0].centre, row); });
  std::erase_if(rows, [&](Row row) { return std::ranges::contains(typical, row); });
  seeds[0].members = std::move(typical);
  seeds[0].members.append_range(rows);
  seeds[0].track.metadata = metadata;
  return seeds;
}

struct Album {
  Track first;
  std::vector<Row> rows;
};

/// Those named `name`, by `artist` unless that is empty.
std::vector<Album> find_albums(Catalog& catalog, const std::string& name,
                               const std::string& artist) {
  std::vector<Album> albums;
  std::vector<AlbumIdentity> identities;
  for (const Row row : list_meeting(catalog, HasValue{"album", {name}})) {
    Track track = read_track(catalog, row);
    const AlbumIdentity identity(track);
    const std::size_t known =
        std::ranges::find_if(identities, std::bind_front(&AlbumIdentity::is_same_as, identity)) -
        identities.begin();
    if (known == albums.size()) {
      identities.push_back(identity);
      albums.push_back({std::move(track)});
    }
    albums[known].rows.push_back(row);
  }
  std::erase_if(albums, [&](const Album& album) {
    return !artist.empty() && name_key(artist) != name_key(album_artist_of(album.first)) &&
           name_key(artist) != name_key(album.first.value("artist"));
  });
  return albums;
}

}  // namespace

std::vector<Row> list_album_of(Catalog& catalog, const Track& track) {
  const AlbumIdentity album(track);
  std::vector<Row> rows =
      list_meeting(catalog, HasValue{"album", {std::string(without_disc(track.value("album")))}});
  std::erase_if(
      rows, [&](Row row) { return !album.is_same_as(AlbumIdentity(read_track(catalog, row))); });
  return rows;
}

// Agglomerative clustering, by average linkage.
std::vector<Cluster> find_clusters(View& view, std::span<const Row> rows) {
  const std::vector<Row> sample = sample_of(view.catalog, rows);
  std::vector<Cluster> clusters;
  for (const Row row : sample) clusters.push_back({view.space.point_of(row), 1.0 / sample.size()});

  // Above the diagonal are the affinities of the clusters that are left. All else is lower than
  // any.
  constexpr float none = std::numeric_limits<float>::lowest();
  Matrix links(std::vector(sample.size() * sample.size(), none), sample.size());
  const auto link = [&](std::size_t a, std::size_t b) {
    const bool are_left = a != b && clusters[a].share > 0 && clusters[b].share > 0;
    links(std::min(a, b), std::max(a, b)) =
        are_left ? affinity(clusters[a].centre, clusters[b].centre) : none;
  };
  for (std::size_t a = 0; a < sample.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) link(a, b);
  }
  for (std::size_t left = sample.size(); left > 1; --left) {
    const std::size_t closest = index_of_largest(links.values());
    if (left <= max_clusters && view.space.score(links.values()[closest]) < same_cluster_score)
      break;
    const std::size_t kept = closest / sample.size();
    const std::size_t merged = closest % sample.size();
    merge_into(clusters[kept], clusters[merged]);
    clusters[merged].share = 0;
    for (std::size_t other = 0; other < sample.size(); ++other) {
      link(kept, other);
      link(merged, other);
    }
  }
  std::erase_if(clusters, [](const Cluster& cluster) { return cluster.share == 0; });
  std::ranges::stable_sort(clusters, std::greater(), &Cluster::share);
  return clusters;
}

std::vector<Seed> artist_seeds(View& view, const std::string& name) {
  return to_seeds(view, list_meeting(view.catalog, HasValue{"artist", {name}}), {{"artist", name}},
                  std::format("by the artist '{:.200}'", name));
}

std::vector<Seed> album_seeds(View& view, const std::string& name) {
  constexpr std::string_view dash = " - ";
  std::vector<Album> albums = find_albums(view.catalog, name, "");
  for (std::size_t at = name.find(dash); albums.empty() && at != std::string::npos;
       at = name.find(dash, at + 1)) {
    albums = find_albums(view.catalog, name.substr(at + dash.size()), name.substr(0, at));
  }
  if (albums.size() > 1) {
    const auto full_name = [&](const Album& album) {
      return album_artist_of(album.first) + " - " + album.first.value("album");
    };
    throw Error(
        Error::Kind::conflict,
        std::format("'{:.200}' fits {} albums: give one such as {}", name, albums.size(),
                    joined(albums | std::views::take(max_albums_named) |
                               std::views::transform(full_name) | std::ranges::to<std::vector>(),
                           " or ", "'{}'")));
  }
  const Album album = albums.empty() ? Album() : std::move(albums.front());
  return to_seeds(view, album.rows, album.first.metadata,
                  std::format("on an album named '{:.200}'", name));
}

std::vector<Seed> folder_seeds(View& view, const std::filesystem::path& folder) {
  const std::vector<Row> rows =
      folder.is_absolute() ? find_by_path(view.catalog, folder, 0, no_limit) : std::vector<Row>();
  return to_seeds(view, rows,
                  rows.empty() ? Tags() : read_track(view.catalog, rows.front()).metadata,
                  "indexed from that folder");
}

}  // namespace akin

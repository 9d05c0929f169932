#pragma once

#include <span>

#include "akin/v1/search.pb.h"
#include "common/audio/audio_info.h"
#include "common/catalog/tracks.h"
#include "common/search/match.h"

namespace akin {

v1::Stretch to_stretch(const Excerpt& excerpt);
v1::Passage to_message(const Passage& passage);

v1::Match to_message(const Match& match, const Track& track);

}  // namespace akin

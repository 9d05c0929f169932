#pragma once

#include <span>

#include "akin/v1/search.pb.h"
#include "common/audio/audio_info.h"
#include "common/search/match.h"

namespace akin {

v1::Stretch to_stretch(const Excerpt& excerpt);
v1::Passage to_message(const Passage& passage);

google::protobuf::RepeatedPtrField<v1::Match> to_messages(Catalog& catalog,
                                                          std::span<const Match> matches);

}  // namespace akin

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

v1::Verdict to_enum(Verdict verdict);

/// For any answer that has a verdict.
void set_finding(auto& message, const Finding& finding) {
  message.set_is_version(finding.is_version());
  message.set_verdict(to_enum(finding.verdict));
  message.set_chance(finding.chance);
}

}  // namespace akin

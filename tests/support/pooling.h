#pragma once

#include <span>

#include "common/features/pooled/pooled.h"
#include "common/model/fingerprint_kinds.h"

namespace akin::testing {

Pooled pooled_of(std::span<const float> signal, FingerprintKind kind = FingerprintKind::standard);

}  // namespace akin::testing

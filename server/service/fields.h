#pragma once

#include "server/service/api.h"

// Rules about kinds of field, wherever they are in a message.

namespace akin {

/// The bytes in all `audio` fields.
std::size_t audio_bytes(const Message& request);

/// Clears what an anonymous caller may not see: paths, lyrics, and raw bytes, such as audio.
void redact(Message& response);

}  // namespace akin

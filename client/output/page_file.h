#pragma once

#include <string>

namespace akin {

/// Throws `invalid_argument` unless `file` is named as a page is. A slip such as `--html song.mp3`
/// must not overwrite a song.
void check_page_name(const std::string& file);

void write_page(const std::string& file, const std::string& page);

}  // namespace akin

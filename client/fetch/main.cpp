// usage: akin-fetch FOLDER
// Fetches MusiCNN into a folder, as a pretrained network. It is a program apart so that no other
// loads the libraries that this takes.

#include <exception>

#include "client/fetch/musicnn.h"
#include "common/core/log.h"
#include "common/workers/child_process.h"

int main(int count, char** arguments) {
  akin::end_with_parent();
  akin::set_log_style(akin::LogStyle::plain);
  try {
    if (count == 2) akin::fetch_musicnn(arguments[1]);
    return count == 2 ? 0 : 2;
  } catch (const std::exception& failure) {
    akin::log_error(failure.what());
    return 1;
  }
}

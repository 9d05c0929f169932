#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace akin {

/// What akin's own code throws. The message is a sentence for a person.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    invalid_argument,  ///< The request is wrong whatever the catalogue holds.
    not_found,         ///< A track, file or catalogue does not exist.
    bad_audio,         ///< A lasting fact about a file: decoding it again would not help.
    conflict,          ///< The catalogue's state or settings rule the request out.
    too_large,         ///< The input is past a stated limit.
    unavailable,       ///< A passing fault, such as a read error or a timeout: try again.
    decoder_failed,    ///< This audio made the decoder crash, stall or run out of memory.
    corrupt,           ///< Stored data is damaged.
    overloaded,        ///< Too much is being asked at once: try again later.
    cancelled,         ///< The caller has given up.
    unauthenticated,   ///< A token is missing or wrong.
    forbidden,         ///< The caller may not do this.
    internal,          ///< A fault in akin or a library.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// Throws the error for a failed system call, as "`action`: what errno means".
[[noreturn]] void throw_errno(const std::string& action);

/// Whether `verify` throws `corrupt`. Any other error passes.
bool is_damaged(const std::function<void()>& verify);

}  // namespace akin

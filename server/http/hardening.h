#pragma once

#include <sys/types.h>

namespace httplib {
class Server;
struct Request;
}  // namespace httplib

// Corrections to what cpp-httplib does by default.

namespace akin {

/// Makes the server ignore what akin does not use, and close a connection on which it has refused a
/// request by itself. It would otherwise read that request's body as further requests, which have
/// no Origin header.
void harden(httplib::Server& server);

/// Trims the request's range to a file of `size` bytes. The library would promise all of it.
void fit_range(const httplib::Request& request, ssize_t size);

}  // namespace akin

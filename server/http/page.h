#pragma once

namespace httplib {
class Server;
}

namespace akin {

/// Serves the page at `/`, and its files under `/web/`. They hold nothing of the catalogue, so
/// anyone may have them: a link from another site opens, and the page can ask for a token.
void add_page(httplib::Server& server);

}  // namespace akin

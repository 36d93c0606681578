#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/http/provenance.hpp"
#include "web-scoreboard/play/terminal_socket.hpp"

namespace gloam::web {
namespace {

Response play_page(const Call& call) {
  return page(
      call,
      {.title = "Play",
       .description = "Play Gloam in your browser, with the same account and games as over SSH.",
       .section = "play",
       .styles = {"vendor/xterm.css", "styles/play.css"},
       .scripts = {"scripts/play/play.js"},
       .is_wide = true},
      "play", {});
}

Response play_socket(const Call& call) {
  const Request& request = call.request;
  request.query.allow_only({"columns", "rows", "page"});
  // As with SSH, a size that is absent is the standard one, and one too large is cut down.
  constexpr std::int64_t most_cells = 65535;
  const protocol::Size size =
      protocol::drawable_size(request.query.number("columns", 1, most_cells).value_or(0),
                              request.query.number("rows", 1, most_cells).value_or(0));
  // The browser knows best whether its page came by TLS, and a lie would only hide its own warning.
  const bool is_local =
      is_from_this_machine(request) ||
      (request.peer.is_loopback() && request.header("x-forwarded-for") == request.peer.text());
  const daemon::TerminalRequest terminal{
      request.peer, request.header("origin").starts_with("https://") || is_local};
  return {.open = [&site = call.site, terminal, size,
                   is_page = !request.query.text("page").empty()](Socket& socket) {
    return std::make_unique<TerminalSocket>(site.loop, socket, site.node.open(terminal), size,
                                            is_page);
  }};
}

}  // namespace

Routes play_routes() {
  return {{.pattern = "/play", .answer = play_page},
          {.pattern = "/socket/play", .answer = play_socket, .is_socket = true}};
}

}  // namespace gloam::web

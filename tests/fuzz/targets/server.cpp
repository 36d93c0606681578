// Targets that reach the real pages, routes and queries.

#include <array>

#include "tests/fuzz/targets/rigs/whole_server.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace gloam::fuzz {
namespace {

/// The input's parts are a flag that is empty for a visitor, the SSH command, and the keys. It is
/// accepted if the keys end the session.
bool feed_lobby(WholeServer& server, std::string_view input) {
  constexpr std::size_t most_keys = 200;
  const Inputs parts = split_parts(input, 3);
  const bool has_quit = server.run_session(
      {.account = parts[0].empty() ? std::nullopt : std::optional(server.new_account()),
       .command = parts[1].substr(0, parts[1].find('\0'))},
      parts[2].substr(0, most_keys));
  server.require_no_warning();
  return has_quit;
}

Inputs lobby_seeds() {
  const std::string small = {ScriptedLink::resize_mark, 9, 3};
  const std::string large = {ScriptedLink::resize_mark, 100, 30};
  const auto stay = [](const char* who, const char* command, const std::string& keys) {
    return join_parts({who, command, keys + "\x03\x03\x03"});
  };
  return {stay("", "", "nqs\r" + small + "qqg\r/x\rnqquada\r" + large + "o\r\t\t"),
          stay("", "", "gr \x1b[Cg1\r" + small + "?qqqrn\u00e9w\t\x7f"),
          stay("a", "", "iwbob\rhello\raassh-ed25519 AAAA\r" + small),
          stay("a", "", "tsmoth\r\r.\x14hi\r" + large),
          stay("a", "watch bob", "thi\rr\x1b[D" + large + "i"),
          stay("a", "games ada --json", "")};
}

/// The input's parts are a request's target and its headers.
bool feed_site_request(WholeServer& server, std::string_view input) {
  const Inputs parts = split_parts(input, 2);
  WebClient client = server.connect();
  client.request("GET " + parts[0] + " HTTP/1.1\r\nHost: h\r\n" + parts[1] + "\r\n\r\n");
  const std::string answer = client.finish();
  server.require_no_warning();
  require(!answer.starts_with("HTTP/1.1 500"), "no request is the server's fault");
  return answer.starts_with("HTTP/1.1 20");
}

Inputs site_request_seeds() {
  return {"/scores?by=turns&mode=sprint&period=2026-12",
          "/games?q=rat&killer=a&player=ada&limit=5",
          "/games/1/replay?turn=1",
          "/players/ada",
          "/watch/bob",
          "/tournaments",
          "/guests",
          "/api/v1/games/1",
          "/api/v1/stats",
          "/api/v1/ledger?after=1",
          join_parts({"/xlogfile", "Range: bytes=0-9\r\nIf-None-Match: \"x\""})};
}

/// The input's parts are a socket's number and messages, which are text unless they begin with a
/// NUL. It is accepted if the server leaves the socket open.
bool feed_site_messages(WholeServer& server, std::string_view input) {
  using namespace std::chrono_literals;
  static constexpr std::array sockets{"/socket/play", "/socket/watch/bob", "/socket/wall",
                                      "/socket/games/1/replay"};
  const Inputs parts = split_parts(input, 8);
  WebClient client = server.connect();
  client.open_socket(sockets.at(parts[0].empty() ? 0 : parts[0][0] & 3));
  if (client.received().ends_with("\r\n\r\n")) {
    client.listen(1s);  // Some sockets ignore what comes before their first screen.
  }
  for (const std::string_view message : std::span(parts).subspan(1)) {
    if (!message.empty()) {
      client.send(message.starts_with('\0') ? websocket_frame(Opcode::binary, message.substr(1))
                                            : websocket_frame(Opcode::text, message));
      client.listen(5ms);
    }
  }
  // The server repeats this code only if it has not closed the socket itself.
  const std::string code = "\x0f\xa0";
  client.send(websocket_frame(Opcode::close, code));
  const bool was_open = client.finish().ends_with(code);
  server.require_no_warning();
  return was_open;
}

Inputs site_message_seeds() {
  using namespace std::string_literals;
  return {join_parts({"0", "100x30", "\0s\x1b[A\r"s, "1x1"}),
          join_parts({"1", "seen", "sheet", "map"}), join_parts({"2", "seen"}),
          join_parts({"3", "speed 2", "play", "seek 3", "turn 1", "panel pack", "pause"})};
}

}  // namespace

std::vector<Target> server_targets() {
  return {{"lobby", with_rig(feed_lobby), lobby_seeds, 10},
          {"site-requests", with_rig(feed_site_request), site_request_seeds, 30},
          {"site-messages", with_rig(feed_site_messages), site_message_seeds, 20}};
}

}  // namespace gloam::fuzz

#include "daemon/base/metrics/events.hpp"

#include <algorithm>

#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {

void log_login(const Peer& peer, std::string_view method, const sql::Account& account) {
  log_event(LogLevel::info, "login",
            {{"address", peer.text()}, {"method", method}, {"player", account.name}});
}

void log_failed_login(const Peer& peer, std::string_view method,
                      const std::optional<sql::Account>& sought) {
  log_event(LogLevel::warning, "login_failed",
            {{"address", peer.text()}, {"method", method}, {"player", sought ? sought->name : ""}});
}

void log_login_refused(const Peer& peer, std::string_view reason) {
  log_event(LogLevel::warning, "login_refused", {{"address", peer.text()}, {"reason", reason}});
}

void log_refusal(std::string_view place) {
  const std::size_t slash = place.find('/');
  const bool is_for_one = slash != std::string_view::npos;
  std::string limit(place.substr(0, slash));
  const bool is_of_account = protocol::lists("message game_start storage viewer-of-account", limit);
  if (limit == "web-viewer" || limit == "web-export") {
    limit = "web_share";
  } else if (limit == "export") {
    limit = "bundle";
  } else if (limit == "viewer-of-account") {
    limit = "viewer";
  } else if (limit.ends_with("connection") && is_for_one) {
    limit += "_per_address";
  }
  std::ranges::replace(limit, '-', '_');
  if (is_for_one) {
    log_event(LogLevel::warning, "refused",
              {{"limit", limit}, {is_of_account ? "player" : "address", place.substr(slash + 1)}});
  } else {
    log_event(LogLevel::warning, "refused", {{"limit", limit}});
  }
}

void log_guess_refusal(const Peer& peer, std::string_view player) {
  log_event(LogLevel::warning, "refused",
            {{"limit", "guess"}, {"address", peer.address_group()}, {"player", player}});
}

void log_queue_refusal(std::string_view queue, const std::optional<Peer>& peer,
                       std::string_view player) {
  log_event(LogLevel::warning, "refused",
            {{"limit", "queue"},
             {"address", peer ? peer->address_group() : ""},
             {"player", player},
             {"queue", queue}});
}

void log_game_ended(std::int64_t game_id, const protocol::Fields& result) {
  // The outcome and the score are left out, because a tournament may be withholding them.
  log_event(LogLevel::info, "game_ended", {{"game", game_id}, {"keys", result.number("keys")}});
}

}  // namespace gloam::daemon

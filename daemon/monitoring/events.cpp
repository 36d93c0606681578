#include "daemon/monitoring/events.hpp"

#include <algorithm>

namespace gloam::daemon {

void log_login(const Peer& peer, std::string_view method,
               const std::optional<sql::Account>& account) {
  if (account) {
    log_event(LogLevel::info, "login",
              {{"address", peer.text()}, {"method", method}, {"player", account->name}});
  } else {
    log_event(LogLevel::warning, "login_failed", {{"address", peer.text()}, {"method", method}});
  }
}

void log_login_refused(const Peer& peer, std::string_view reason) {
  log_event(LogLevel::warning, "login_refused", {{"address", peer.text()}, {"reason", reason}});
}

void log_refusal(std::string_view place) {
  const std::size_t slash = place.find('/');
  std::string limit(place.substr(0, slash));
  std::ranges::replace(limit, '-', '_');
  if (slash == std::string_view::npos) {
    log_event(LogLevel::warning, "refused", {{"limit", limit}});
    return;
  }
  const bool is_of_account = limit == "message" || limit == "game_start";
  log_event(LogLevel::warning, "refused",
            {{"limit", limit.ends_with("connection") ? limit + "_per_address" : limit},
             {is_of_account ? "player" : "address", place.substr(slash + 1)}});
}

void log_game_ended(std::int64_t game_id, const protocol::Fields& result) {
  // No outcome or score: a tournament may be withholding them.
  log_event(LogLevel::info, "game_ended", {{"game", game_id}, {"keys", result.number("keys")}});
}

}  // namespace gloam::daemon

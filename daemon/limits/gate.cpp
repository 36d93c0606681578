#include "daemon/limits/gate.hpp"

#include <algorithm>

#include "daemon/system/refusal.hpp"

namespace gloam::daemon {

using namespace std::chrono_literals;

Gate::Ticket Gate::admit_connection(const Peer& peer) {
  if (const std::string ban = ban_message(peer); !ban.empty()) {
    throw Refusal(ban);
  }
  Ticket of_all = take("connection", limits_.connections, "the server is full; try again later");
  if (spares(peer) ||
      std::ranges::any_of(proxies_, [&](const auto& range) { return range.contains(peer); })) {
    return of_all;
  }
  return std::make_shared<std::pair<Ticket, Ticket>>(
      of_all, take("connection " + peer.household(), limits_.connections_per_address,
                   "there are too many connections from your address; close one first"));
}

Gate::Ticket Gate::admit_viewer() {
  return take("viewer", limits_.viewers, "too many games are being viewed; try again in a moment");
}

Gate::Ticket Gate::admit_bundle(const Peer& peer) {
  Ticket of_all = take("bundle", 4, "too many bundles are being sent; try again in a moment");
  if (spares(peer)) {
    return of_all;
  }
  return std::make_shared<std::pair<Ticket, Ticket>>(
      of_all,
      take("bundle " + peer.household(), 1, "a bundle is being sent to your address already"));
}

void Gate::count_login(const Peer& peer) {
  if (!spares(peer)) {
    spend("login " + peer.household(), {limits_.logins_per_minute, 1min},
          "login attempts from your address");
  }
}

void Gate::count_registration(const Peer& peer) {
  if (!spares(peer)) {
    spend("registration " + peer.household(), {limits_.registrations_per_hour, 1h},
          "registrations from your address");
  }
}

void Gate::count_request(const Peer& peer, std::int64_t most_per_minute) {
  if (!spares(peer)) {
    spend("request " + peer.household(), {most_per_minute, 1min}, "requests from your address");
  }
}

void Gate::count_message(const sql::Account& account) {
  spend("message " + account.name, {limits_.messages_per_minute, 1min}, "messages");
}

void Gate::set_bans(const std::vector<sql::AddressBan>& bans) {
  bans_.clear();
  for (const sql::AddressBan& ban : bans) {
    if (const auto range = AddressRange::parse(ban.addresses)) {
      bans_.emplace_back(*range, ban.reason);
    }
  }
}

std::string Gate::ban_message(const Peer& peer) const {
  for (const auto& [range, reason] : bans_) {
    if (range.contains(peer)) {
      return "your address is banned: " + reason;
    }
  }
  return "";
}

Gate::Ticket Gate::take(const std::string& place, std::int64_t most, const char* refusal) {
  if (places_taken_[place] >= most) {
    throw Refusal(refusal);
  }
  ++places_taken_[place];
  return {nullptr, [this, place](void*) {
            if (--places_taken_[place] == 0) {
              places_taken_.erase(place);
            }
          }};
}

void Gate::spend(const std::string& spender, Rate rate, const std::string& what) {
  const auto now = Allowance::Clock::now();
  if (allowances_.size() > 2 * size_after_sweep_) {
    std::erase_if(allowances_, [&](const auto& entry) { return entry.second.is_whole(now); });
    size_after_sweep_ = allowances_.size();
  }
  Allowance& allowance = allowances_[spender];
  if (const auto wait = std::chrono::ceil<std::chrono::seconds>(allowance.wait(rate, now));
      wait > 0s) {
    throw Refusal("too many " + what + "; try again in " + std::to_string(wait.count()) + " s");
  }
  allowance.spend(rate, now);
}

}  // namespace gloam::daemon

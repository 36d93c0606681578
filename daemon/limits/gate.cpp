#include "daemon/limits/gate.hpp"

#include "daemon/limits/address_list.hpp"
#include "daemon/limits/tally.hpp"
#include "daemon/monitoring/events.hpp"
#include "daemon/system/refusal.hpp"

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

Gate::Ticket take_place(const std::shared_ptr<Tally>& tally, const std::string& place,
                        std::int64_t most, Tally::Reach reach, const char* refusal) {
  if (!tally->take(place, most, reach, Tally::Clock::now())) {
    log_refusal(place);
    throw Refusal(refusal);
  }
  return {nullptr, [tally, place, reach](void*) { tally->give_back(place, reach); }};
}

void spend_allowance(Tally& tally, const std::string& spender, Rate rate, const std::string& what,
                     Tally::Reach reach = Tally::Reach::all_nodes) {
  const auto wait = std::chrono::ceil<std::chrono::seconds>(
      tally.spend(spender, rate, reach, Tally::Clock::now()));
  if (wait > 0s) {
    log_refusal(spender);
    throw Refusal("too many " + what + "; try again in " + std::to_string(wait.count()) + " s");
  }
}

}  // namespace

Gate::Gate(const Limits& limits) : limits_(limits), tally_(std::make_shared<Tally>()) {}

Gate::Gate(const Limits& limits, std::vector<AddressRange> proxies, const Gate& players_gate)
    : limits_(limits), proxies_(std::move(proxies)), prefix_("web-"), tally_(players_gate.tally_) {}

Gate::Ticket Gate::admit_connection(const Peer& peer) {
  if (const std::string ban = ban_message(peer); !ban.empty()) {
    log_refusal("ban/" + peer.text());
    throw Refusal(ban);
  }
  Ticket of_all = take_place(tally_, prefix_ + "connection", limits_.connections,
                             Tally::Reach::this_node, "the server is full; try again later");
  if (spares(peer) || is_listed(proxies_, peer)) {
    return of_all;
  }
  return std::make_shared<std::pair<Ticket, Ticket>>(
      of_all, take_place(tally_, prefix_ + "connection/" + peer.household(),
                         limits_.connections_per_address, Tally::Reach::all_nodes,
                         "there are too many connections from your address; close one first"));
}

Gate::Ticket Gate::admit_viewer() {
  return take_place(tally_, prefix_ + "viewer", limits_.viewers, Tally::Reach::this_node,
                    "too many games are being viewed; try again in a moment");
}

Gate::Ticket Gate::admit_bundle(const Peer& peer) {
  Ticket of_all = take_place(tally_, prefix_ + "bundle", 4, Tally::Reach::this_node,
                             "too many bundles are being sent; try again in a moment");
  if (spares(peer)) {
    return of_all;
  }
  return std::make_shared<std::pair<Ticket, Ticket>>(
      of_all, take_place(tally_, prefix_ + "bundle/" + peer.household(), 1, Tally::Reach::this_node,
                         "a bundle is being sent to your address already"));
}

void Gate::count_login(const Peer& peer) {
  if (!spares(peer)) {
    spend_allowance(*tally_, prefix_ + "login/" + peer.household(),
                    {limits_.logins_per_minute, 1min}, "login attempts from your address");
  }
}

void Gate::count_registration(const Peer& peer) {
  if (!spares(peer)) {
    spend_allowance(*tally_, prefix_ + "registration/" + peer.household(),
                    {limits_.registrations_per_hour, 1h}, "registrations from your address");
  }
}

// A proxy checks the health of every node, and many nodes together would use up its allowance.
void Gate::count_request(const Peer& peer, std::int64_t most_per_minute) {
  if (!spares(peer)) {
    spend_allowance(*tally_, prefix_ + "request/" + peer.household(), {most_per_minute, 1min},
                    "requests from your address",
                    is_listed(proxies_, peer) ? Tally::Reach::this_node : Tally::Reach::all_nodes);
  }
}

void Gate::count_message(const sql::Account& account) {
  spend_allowance(*tally_, prefix_ + "message/" + account.name, {limits_.messages_per_minute, 1min},
                  "messages");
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

}  // namespace gloam::daemon

#include "daemon/limits/gate.hpp"

#include <algorithm>

#include "daemon/limits/address_list.hpp"
#include "daemon/limits/tally.hpp"
#include "daemon/monitoring/events.hpp"
#include "daemon/system/refusal.hpp"

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

constexpr Rate wrong_guesses_at_account{10, 10min};
constexpr Rate wrong_guesses_from_address{3, 15min};

std::string seconds_text(Tally::Clock::duration wait) {
  return std::to_string(std::chrono::ceil<std::chrono::seconds>(wait).count()) + " s";
}

void spend_allowance(Tally& tally, const std::string& spender, Rate rate, const std::string& what,
                     Tally::Reach reach = Tally::Reach::all_nodes) {
  if (const auto wait = tally.spend(spender, rate, reach, Tally::Clock::now()); wait > 0s) {
    log_refusal(spender);
    throw LimitReached("too many " + what + "; try again in " + seconds_text(wait));
  }
}

/// The shares that an address counts in: each one's name, and how many addresses' worth it has.
std::vector<std::pair<std::string, std::int64_t>> shares_of(const Peer& peer) {
  if (peer.is_ipv4()) {
    return {{peer.household(), 1}};
  }
  return {{peer.household(), 1}, {peer.network() + "/48", 4}};
}

void spend_for_address(Tally& tally, const std::string& kind, const Peer& peer, Rate rate,
                       const std::string& what, Tally::Reach reach = Tally::Reach::all_nodes) {
  for (const auto& [name, size] : shares_of(peer)) {
    spend_allowance(tally, (kind + '/').append(name), {size * rate.count, rate.period}, what,
                    reach);
  }
}

}  // namespace

Gate::Gate(const Limits& limits) : limits_(limits), tally_(std::make_shared<Tally>()) {}

Gate::Gate(const Limits& limits, std::vector<AddressRange> proxies, const Gate& players_gate)
    : limits_(limits), proxies_(std::move(proxies)), prefix_("web-"), tally_(players_gate.tally_) {}

struct Gate::Places {
  std::string name;
  std::int64_t most = 0;
  /// For one address, and for one account.
  std::int64_t share = 0;
  Tally::Reach reach_of_share = Tally::Reach::this_node;
  const char* when_full = "";
  const char* when_share_is_taken = "";
};

Gate::Ticket Gate::take(const Places& places, const Requester& requester) {
  auto tickets = std::make_shared<std::vector<Ticket>>();
  const auto take_one = [&](const std::string& place, std::int64_t most, Tally::Reach reach,
                            const char* refusal) {
    if (!tally_->take(place, most, reach, Tally::Clock::now())) {
      log_refusal(place);
      throw LimitReached(refusal);
    }
    tickets->emplace_back(
        nullptr, [tally = tally_, place, reach](void*) { tally->give_back(place, reach); });
  };
  const std::string place = prefix_ + places.name;
  take_one(place, places.most, Tally::Reach::this_node, places.when_full);
  if (requester.peer && !spares(*requester.peer)) {
    for (const auto& [name, size] : shares_of(*requester.peer)) {
      take_one((place + '/').append(name), size * places.share, places.reach_of_share,
               places.when_share_is_taken);
    }
  }
  if (!requester.account.empty()) {
    take_one(place + "-of-account/" + requester.account, places.share, places.reach_of_share,
             places.when_share_is_taken);
  }
  return tickets;
}

Gate::Ticket Gate::admit_connection(const Peer& peer) {
  if (const std::string ban = ban_message(peer); !ban.empty()) {
    log_refusal("ban/" + peer.text());
    throw Refusal(ban);
  }
  return take({"connection", limits_.connections, limits_.connections_per_address,
               Tally::Reach::all_nodes, "the server is full; try again later",
               "there are too many connections from your address; close one first"},
              is_listed(proxies_, peer) ? Requester() : Requester{peer});
}

Gate::Ticket Gate::admit_viewer(const Requester& starter, Viewing viewing) {
  const bool is_first = viewing == Viewing::first_of_game;
  const std::int64_t share = std::max<std::int64_t>(limits_.viewers / 16, 1);
  return take(
      {.name = "viewer",
       .most = limits_.viewers - (is_first ? 0 : limits_.viewers / 4),
       .share = is_first ? 2 * share : share,
       .when_full = "too many games are being viewed; try again in a moment",
       .when_share_is_taken =
           "too many replays and live screens are under way for your address; end one first"},
      starter);
}

Gate::Ticket Gate::admit_export(const Peer& peer) {
  return take(
      {.name = "export",
       .most = limits_.exports,
       .share = std::max<std::int64_t>(limits_.exports / 8, 1),
       .when_full = "too many exports are under way; try again in a moment",
       .when_share_is_taken = "too many exports are under way for your address; end one first"},
      {peer});
}

void Gate::note_lack_of_descriptors() { tally_->note_refusal("descriptor", Tally::Clock::now()); }

std::shared_ptr<LoopShare> Gate::loop_share(const Peer& peer) {
  if (spares(peer)) {
    return std::make_shared<LoopShare>(/*is_limited=*/false);
  }
  if (loop_shares_.size() > 2 * loop_shares_after_sweep_) {
    std::erase_if(loop_shares_, [now = LoopShare::Clock::now()](const auto& entry) {
      return entry.second.use_count() == 1 && entry.second->is_whole(now);
    });
    loop_shares_after_sweep_ = loop_shares_.size();
  }
  std::shared_ptr<LoopShare>& share = loop_shares_[peer.network()];
  if (!share) {
    share = std::make_shared<LoopShare>();
  }
  return share;
}

std::vector<Load> Gate::loads() const {
  std::vector<Load> loads;
  for (const auto& [place, name] : {std::pair("connection", "connections"),
                                    {"descriptor", "descriptors"},
                                    {"viewer", "viewers"},
                                    {"export", "bundles"},
                                    {"web-connection", "web_connections"},
                                    {"web-viewer", "web_viewers"},
                                    {"web-export", "web_exports"}}) {
    loads.push_back(tally_->load_of(place, Tally::Clock::now()));
    loads.back().name = name;
  }
  return loads;
}

void Gate::check_guess(const Peer& peer, const sql::Account& account) {
  const std::string guesses = "guess/" + account.name;
  const auto now = Tally::Clock::now();
  const auto wait =
      std::min(tally_->wait(guesses, wrong_guesses_at_account, now),
               tally_->wait(guesses + '/' + peer.network(), wrong_guesses_from_address, now));
  if (wait > 0s) {
    log_guess_refusal(peer, account.name);
    throw LimitReached("too many wrong passwords were tried for that account; try again in " +
                       seconds_text(wait) + ", or use an SSH key or a recovery code");
  }
}

void Gate::count_wrong_guess(const Peer& peer, const sql::Account& account) {
  if (!spares(peer)) {
    const std::string guesses = "guess/" + account.name;
    const auto now = Tally::Clock::now();
    tally_->spend(guesses, wrong_guesses_at_account, Tally::Reach::all_nodes, now);
    tally_->spend(guesses + '/' + peer.network(), wrong_guesses_from_address,
                  Tally::Reach::all_nodes, now);
  }
}

void Gate::count_login(const Peer& peer) {
  if (!spares(peer)) {
    spend_for_address(*tally_, prefix_ + "login", peer, {limits_.logins_per_minute, 1min},
                      "login attempts from your address");
  }
}

void Gate::count_registration(const Peer& peer) {
  if (!spares(peer)) {
    spend_for_address(*tally_, prefix_ + "registration", peer, {limits_.registrations_per_hour, 1h},
                      "registrations from your address");
  }
}

// A proxy checks the health of every node, and many nodes together would use up its allowance.
void Gate::count_request(const Peer& peer, std::int64_t most_per_minute) {
  if (!spares(peer)) {
    spend_for_address(
        *tally_, prefix_ + "request", peer, {most_per_minute, 1min}, "requests from your address",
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

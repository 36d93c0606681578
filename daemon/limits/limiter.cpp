#include "daemon/limits/limiter.hpp"

#include <algorithm>

#include "daemon/base/metrics/events.hpp"
#include "daemon/base/system/address_list.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/limits/usage_counts.hpp"

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

constexpr Rate wrong_guesses_at_account{10, 10min};
constexpr Rate wrong_guesses_from_address{3, 15min};

std::string seconds_text(UsageCounts::Clock::duration wait) {
  return std::to_string(std::chrono::ceil<std::chrono::seconds>(wait).count()) + " s";
}

void spend_allowance(UsageCounts& usage, const std::string& spender, Rate rate,
                     const std::string& what,
                     UsageCounts::Reach reach = UsageCounts::Reach::all_nodes) {
  if (const auto wait = usage.spend(spender, rate, reach, UsageCounts::Clock::now()); wait > 0s) {
    log_refusal(spender);
    throw LimitReached("too many " + what + "; try again in " + seconds_text(wait));
  }
}

/// The shares that an address counts in: each one's name, and how many addresses' worth it has.
std::vector<std::pair<std::string, std::int64_t>> shares_of(const Peer& peer) {
  if (peer.is_ipv4()) {
    return {{peer.address_group(), 1}};
  }
  return {{peer.address_group(), 1}, {peer.network() + "/48", 4}};
}

void spend_for_address(UsageCounts& usage, const std::string& kind, const Peer& peer, Rate rate,
                       const std::string& what,
                       UsageCounts::Reach reach = UsageCounts::Reach::all_nodes) {
  for (const auto& [name, size] : shares_of(peer)) {
    spend_allowance(usage, (kind + '/').append(name), {size * rate.count, rate.period}, what,
                    reach);
  }
}

}  // namespace

Limiter::Limiter(const Limits& limits) : limits_(limits), usage_(std::make_shared<UsageCounts>()) {}

Limiter::Limiter(const Limits& limits, std::vector<AddressRange> proxies)
    : limits_(limits),
      proxies_(std::move(proxies)),
      prefix_("web-"),
      usage_(std::make_shared<UsageCounts>()) {}

struct Limiter::Places {
  std::string name;
  std::int64_t most = 0;
  /// The most that one address, or one account, may hold.
  std::int64_t share = 0;
  UsageCounts::Reach reach_of_share = UsageCounts::Reach::this_node;
  const char* when_full = "";
  const char* when_share_is_taken = "";
};

Limiter::Ticket Limiter::take(const Places& places, const Requester& requester) {
  auto tickets = std::make_shared<std::vector<Ticket>>();
  const auto take_one = [&](const std::string& place, std::int64_t most, UsageCounts::Reach reach,
                            const char* refusal) {
    if (!usage_->take(place, most, reach, UsageCounts::Clock::now())) {
      log_refusal(place);
      throw LimitReached(refusal);
    }
    tickets->emplace_back(
        nullptr, [usage = usage_, place, reach](void*) { usage->give_back(place, reach); });
  };
  const std::string place = prefix_ + places.name;
  take_one(place, places.most, UsageCounts::Reach::this_node, places.when_full);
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

Limiter::Ticket Limiter::admit_connection(const Peer& peer) {
  if (const std::string ban = ban_message(peer); !ban.empty()) {
    log_refusal("ban/" + peer.text());
    throw Refusal(ban);
  }
  return take({"connection", limits_->connections, limits_->connections_per_address,
               UsageCounts::Reach::all_nodes, "the server is full; try again later",
               "there are too many connections from your address; close one first"},
              is_listed(proxies_, peer) ? Requester() : Requester{peer});
}

Limiter::Ticket Limiter::admit_viewer(const Requester& starter, Viewing viewing) {
  const bool is_first = viewing == Viewing::first_of_game;
  const std::int64_t share = std::max<std::int64_t>(limits_->viewers / 16, 1);
  return take(
      {.name = "viewer",
       .most = limits_->viewers - (is_first ? 0 : limits_->viewers / 4),
       .share = is_first ? 2 * share : share,
       .when_full = "too many games are being viewed; try again in a moment",
       .when_share_is_taken =
           "too many replays and live screens are under way for your address; end one first"},
      starter);
}

Limiter::Ticket Limiter::admit_export(const Peer& peer) {
  return take(
      {.name = "export",
       .most = limits_->exports,
       .share = std::max<std::int64_t>(limits_->exports / 8, 1),
       .when_full = "too many exports are under way; try again in a moment",
       .when_share_is_taken = "too many exports are under way for your address; end one first"},
      {peer});
}

void Limiter::note_lack_of_descriptors() {
  usage_->note_refusal("descriptor", UsageCounts::Clock::now());
}

std::shared_ptr<LoopShare> Limiter::loop_share(const Peer& peer) {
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

std::vector<Load> Limiter::loads() const {
  std::vector<Load> loads;
  for (const auto& [place, name] : {std::pair("connection", "connections"),
                                    {"descriptor", "descriptors"},
                                    {"viewer", "viewers"},
                                    {"export", "bundles"},
                                    {"web-connection", "web_connections"},
                                    {"web-viewer", "web_viewers"},
                                    {"web-export", "web_exports"}}) {
    loads.push_back(usage_->load_of(place, UsageCounts::Clock::now()));
    loads.back().name = name;
  }
  return loads;
}

std::int64_t Limiter::viewer_count() const { return usage_->taken(prefix_ + "viewer"); }

void Limiter::check_guess(const Peer& peer, const sql::Account& account) {
  const std::string guesses = "guess/" + account.name;
  const auto now = UsageCounts::Clock::now();
  const auto wait =
      std::min(usage_->wait(guesses, wrong_guesses_at_account, now),
               usage_->wait(guesses + '/' + peer.network(), wrong_guesses_from_address, now));
  if (wait > 0s) {
    log_guess_refusal(peer, account.name);
    throw LimitReached("too many wrong passwords were tried for that account; try again in " +
                       seconds_text(wait) + ", or use an SSH key or a recovery code");
  }
}

void Limiter::count_wrong_guess(const Peer& peer, const sql::Account& account) {
  if (!spares(peer)) {
    const std::string guesses = "guess/" + account.name;
    const auto now = UsageCounts::Clock::now();
    usage_->spend(guesses, wrong_guesses_at_account, UsageCounts::Reach::all_nodes, now);
    usage_->spend(guesses + '/' + peer.network(), wrong_guesses_from_address,
                  UsageCounts::Reach::all_nodes, now);
  }
}

void Limiter::count_login(const Peer& peer) {
  if (!spares(peer)) {
    spend_for_address(*usage_, prefix_ + "login", peer, {limits_->logins_per_minute, 1min},
                      "login attempts from your address");
  }
}

void Limiter::count_registration(const Peer& peer) {
  if (!spares(peer)) {
    spend_for_address(*usage_, prefix_ + "registration", peer,
                      {limits_->registrations_per_hour, 1h}, "registrations from your address");
  }
}

// A proxy checks the health of every node, and many nodes together would use up its allowance.
void Limiter::count_request(const Peer& peer, std::int64_t most_per_minute) {
  if (!spares(peer)) {
    spend_for_address(
        *usage_, prefix_ + "request", peer, {most_per_minute, 1min}, "requests from your address",
        is_listed(proxies_, peer) ? UsageCounts::Reach::this_node : UsageCounts::Reach::all_nodes);
  }
}

void Limiter::count_message(const sql::Account& account) {
  spend_allowance(*usage_, prefix_ + "message/" + account.name,
                  {limits_->messages_per_minute, 1min}, "messages");
}

void Limiter::set_bans(const std::vector<sql::AddressBan>& bans) {
  bans_.clear();
  for (const sql::AddressBan& ban : bans) {
    if (const auto range = AddressRange::parse(ban.addresses)) {
      bans_.emplace_back(*range, ban.reason);
    }
  }
}

std::string Limiter::ban_message(const Peer& peer) const {
  for (const auto& [range, reason] : bans_) {
    if (range.contains(peer)) {
      return "your address is banned: " + reason;
    }
  }
  return "";
}

}  // namespace gloam::daemon

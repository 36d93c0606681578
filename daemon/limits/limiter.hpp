#pragma once

#include <map>
#include <memory>
#include <vector>

#include "daemon/base/metrics/load.hpp"
#include "daemon/base/scheduling/requester.hpp"
#include "daemon/base/system/allowance.hpp"
#include "daemon/base/system/peer.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/reloadable.hpp"
#include "daemon/limits/limits.hpp"
#include "daemon/limits/loop_share.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "sql/store/accounts/moderation.hpp"

namespace gloam::daemon {

class UsageCounts;

/// The refusal of a client who has met a limit, and may try again later.
class LimitReached : public Refusal {
 public:
  using Refusal::Refusal;
};

/// Counts what clients hold and do, and throws LimitReached past a limit. Limits on an address or
/// an account hold across nodes, and those that protect this machine are local. Only the loop's
/// thread may use connections, bans and loop shares. Any thread may use the rest.
class Limiter {
 public:
  /// Holds a place (one unit of a limited resource) until its last copy is destroyed.
  using Ticket = std::shared_ptr<void>;

  explicit Limiter(const Limits& limits);
  /// Makes the site's limiter, which has its own limits. A proxy speaks
  /// for many clients, so its connections are not counted as one address's.
  Limiter(const Limits& limits, std::vector<AddressRange> proxies);

  /// Returns the counts that are exchanged with other nodes.
  const std::shared_ptr<UsageCounts>& usage() const { return usage_; }
  const Limits& limits() const { return *limits_; }
  void set_limits(const Limits& limits) { limits_.replace(limits); }

  Ticket admit_connection(const Peer& peer);
  void note_lack_of_descriptors();
  /// A live game's first viewer serves all later watchers. So a quarter of the places are reserved
  /// for first viewers, and one client may start twice as many of them.
  enum class Viewing { first_of_game, extra };
  Ticket admit_viewer(const Requester& starter, Viewing viewing);
  /// Takes a place for a large download, which stays in memory until its client has it all.
  Ticket admit_export(const Peer& peer);
  std::shared_ptr<LoopShare> loop_share(const Peer& peer);

  void count_login(const Peer& peer);
  /// Once an account has had many wrong passwords, the addresses that sent them must wait. Other
  /// addresses need not, so that nobody can lock its owner out.
  void check_guess(const Peer& peer, const sql::Account& account);
  void count_wrong_guess(const Peer& peer, const sql::Account& account);
  void count_registration(const Peer& peer);
  void count_request(const Peer& peer, std::int64_t most_per_minute);
  void count_message(const sql::Account& account);

  void set_bans(const std::vector<sql::AddressBan>& bans);
  /// Empty unless the address is banned.
  std::string ban_message(const Peer& peer) const;

  bool spares(const Peer& peer) const { return limits_->spare_loopback && peer.is_loopback(); }
  /// Returns the loads of the players' places and of the site's, of which it uses only one set.
  std::vector<Load> loads() const;
  std::int64_t viewer_count() const;

 private:
  struct Places;
  Ticket take(const Places& places, const Requester& requester);

  Reloadable<Limits> limits_;
  std::vector<AddressRange> proxies_;
  /// Distinguishes this limiter's names in the usage counts.
  std::string prefix_;
  std::shared_ptr<UsageCounts> usage_;
  std::map<std::string, std::shared_ptr<LoopShare>> loop_shares_;
  std::size_t loop_shares_after_sweep_ = 0;
  std::vector<std::pair<AddressRange, std::string>> bans_;
};

}  // namespace gloam::daemon

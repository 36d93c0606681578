#pragma once

#include <memory>
#include <vector>

#include "daemon/limits/allowance.hpp"
#include "daemon/limits/limits.hpp"
#include "daemon/limits/peer.hpp"
#include "sql/store/accounts.hpp"
#include "sql/store/moderation.hpp"

namespace gloam::daemon {

class Tally;

/// Counts what clients hold and do, on the loop. Whatever is past a limit throws Refusal. Limits on
/// an address or an account hold across nodes, and those that guard this machine are its own.
class Gate {
 public:
  /// A place that is given back when its last copy goes.
  using Ticket = std::shared_ptr<void>;

  explicit Gate(const Limits& limits);
  /// The site's, which has limits of its own and may be on another loop. A proxy speaks for many
  /// clients, so its connections are not counted as one address's.
  Gate(const Limits& limits, std::vector<AddressRange> proxies, const Gate& players_gate);

  /// What other nodes are told, and tell.
  const std::shared_ptr<Tally>& tally() const { return tally_; }
  const Limits& limits() const { return limits_; }

  Ticket admit_connection(const Peer& peer);
  Ticket admit_viewer();
  Ticket admit_bundle(const Peer& peer);

  void count_login(const Peer& peer);
  void count_registration(const Peer& peer);
  void count_request(const Peer& peer, std::int64_t most_per_minute);
  void count_message(const sql::Account& account);

  void set_bans(const std::vector<sql::AddressBan>& bans);
  /// Empty unless the address is banned.
  std::string ban_message(const Peer& peer) const;

 private:
  bool spares(const Peer& peer) const { return limits_.spare_loopback && peer.is_loopback(); }

  Limits limits_;
  std::vector<AddressRange> proxies_;
  /// Sets this gate's names in the tally apart.
  std::string prefix_;
  std::shared_ptr<Tally> tally_;
  std::vector<std::pair<AddressRange, std::string>> bans_;
};

}  // namespace gloam::daemon

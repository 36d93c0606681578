#pragma once

#include <map>
#include <memory>
#include <vector>

#include "daemon/limits/allowance.hpp"
#include "daemon/limits/limits.hpp"
#include "daemon/limits/peer.hpp"
#include "sql/store/accounts.hpp"
#include "sql/store/moderation.hpp"

namespace gloam::daemon {

/// Counts what clients hold and do, on the loop. Whatever is past a limit throws Refusal.
class Gate {
 public:
  /// A place that is given back when its last copy goes.
  using Ticket = std::shared_ptr<void>;

  /// A proxy speaks for many clients, so its connections are not counted as one address's.
  explicit Gate(const Limits& limits, std::vector<AddressRange> proxies = {})
      : limits_(limits), proxies_(std::move(proxies)) {}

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
  Ticket take(const std::string& place, std::int64_t most, const char* refusal);
  void spend(const std::string& spender, Rate rate, const std::string& what);

  Limits limits_;
  std::vector<AddressRange> proxies_;
  std::map<std::string, std::int64_t> places_taken_;
  std::map<std::string, Allowance> allowances_;
  std::size_t size_after_sweep_ = 0;
  std::vector<std::pair<AddressRange, std::string>> bans_;
};

}  // namespace gloam::daemon

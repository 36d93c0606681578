#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "game/protocol/ledger/entry.hpp"

namespace gloam::protocol {

struct LedgerFault {
  /// The index of the faulty entry, or 0 if the fault is not in any one entry.
  std::int64_t index = 0;
  std::string cause;
};

struct LedgerReport {
  static constexpr std::size_t most_faults = 100;

  void add_fault(std::int64_t index, std::string cause);

  std::int64_t entries = 0;
  std::int64_t starts = 0;
  std::int64_t results = 0;
  std::int64_t starts_without_result = 0;
  /// The indexes of the `restore` entries.
  std::vector<std::int64_t> restores;
  /// The keys' fingerprints, oldest first. The last key signs the next entry.
  std::vector<std::string> keys;
  /// The last entry's receipt, which vouches for all the entries before it.
  std::string last_receipt;
  /// Only the first `most_faults` faults are kept. `fault_count` counts them all.
  std::vector<LedgerFault> faults;
  std::int64_t fault_count = 0;
};

/// Checks a whole ledger, from entry 1, an entry at a time.
class LedgerCheck {
 public:
  /// The key with this fingerprint, unless it is empty, must have signed an entry, and each receipt
  /// must be an entry's.
  LedgerCheck(std::string key, std::set<std::string> receipts)
      : unmet_key_(std::move(key)), unmet_receipts_(std::move(receipts)) {}

  void add(const LedgerEntry& entry);
  LedgerReport report() const;

 private:
  struct GameEntries {
    std::string player;
    std::string tournament;
    std::int64_t start = 0;
    std::int64_t result = 0;
  };

  void follow_keys(const LedgerEntry& entry);
  void follow_restore(const LedgerEntry& entry);
  void follow_rounds(const LedgerEntry& entry);
  std::string follow_game(const LedgerEntry& entry);

  std::string unmet_key_;
  std::set<std::string> unmet_receipts_;
  std::optional<LedgerEntry> last_;
  bool is_broken_ = false;
  std::int64_t round_ = 0;
  std::map<std::int64_t, GameEntries> games_;
  LedgerReport report_;
};

}  // namespace gloam::protocol

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "daemon/engines/host/engine.hpp"
#include "game/protocol/ledger/entry.hpp"

namespace gloam::daemon {

struct ChosenEngine {
  Engine engine;
  /// Where it came from, for the report.
  std::string origin;
};

struct AuditRequest {
  /// The required key's fingerprint, in lower case. Empty if none is required.
  std::string key;
  /// Fingerprints that are trusted if no key is required, each with the reason.
  std::map<std::string, std::string> known_keys;
  /// An engine to use in place of the bundle's.
  std::optional<ChosenEngine> engine;
  std::vector<std::string> receipts;
  bool tests_luck = true;
  /// A later copy of the ledger, which shows whether a bundle has been superseded.
  std::optional<std::vector<protocol::LedgerEntry>> ledger;
  /// Called from any thread, one call at a time.
  std::function<void(std::size_t done, std::size_t games)> progress;
};

}  // namespace gloam::daemon

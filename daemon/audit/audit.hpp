#pragma once

#include <functional>

#include "daemon/audit/bundle/contents.hpp"
#include "daemon/audit/report/audit_report.hpp"

namespace gloam::daemon {

struct ChosenEngine {
  Engine engine;
  /// Where it came from, for the report.
  std::string origin;
};

struct AuditRequest {
  /// The fingerprint that is insisted on, in lower case. Empty for none.
  std::string key;
  /// Fingerprints that are trusted if none is insisted on, each with the reason.
  std::map<std::string, std::string> known_keys;
  /// In place of the bundle's.
  std::optional<ChosenEngine> engine;
  std::vector<std::string> receipts;
  bool tests_luck = true;
  /// Called from any thread, one call at a time.
  std::function<void(std::size_t done, std::size_t games)> progress;
};

/// Needs no database and no network, and goes on after a fault. Throws if the chosen engine is not
/// of the ruleset.
AuditReport audit_bundle(const Sandbox& sandbox, const Bundle& bundle, const AuditRequest& request);

/// Of one replay file. `engine_for` is asked in place of the request. Throws FormatError for a file
/// that cannot be read.
AuditReport audit_replay(const Sandbox& sandbox, std::string_view file, const AuditRequest& request,
                         const std::function<ChosenEngine(const protocol::Replay&)>& engine_for);

}  // namespace gloam::daemon

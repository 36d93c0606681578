#pragma once

#include <optional>
#include <string>
#include <vector>

#include "daemon/engines/verifier/verify.hpp"

namespace gloam::ops {

/// What `gloam verify` found out about one file or stored game.
struct Finding {
  /// The file's path, or "game 7".
  std::string subject;
  /// Why there is no verdict. Empty if there is one.
  std::string trouble;
  daemon::Verdict verdict;

  /// The replay without its log. Absent if the file could not be read.
  std::optional<protocol::Replay> claim;
  /// The signing key's fingerprint. Empty if nobody signed the file.
  std::string signer;
  /// Empty unless the user trusts the signer.
  std::string reason_for_trust;
  /// The receipt of the result's ledger entry, as the file gives it. Empty if it has no proofs.
  std::string receipt;
  bool is_stored = false;
  /// Whether a stored game was listed as verified before this check.
  bool was_verified = false;
  std::string engine_origin;
  std::string engine_hash;

  int exit_status() const;
};

/// A verdict goes to standard output, and trouble to standard error.
void print_finding(const Finding& finding);
/// Prints one JSON array.
void print_findings_as_json(const std::vector<Finding>& findings);

}  // namespace gloam::ops

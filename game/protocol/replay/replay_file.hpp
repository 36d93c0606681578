#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/protocol/ledger/log_proofs.hpp"
#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"
#include "game/protocol/replay/signature.hpp"

namespace gloam::protocol {

inline constexpr std::size_t most_replay_bytes = 64 * 1024 * 1024;

/// A game, with what is claimed of it.
struct Replay {
  Setup setup;
  Commitments commitments;
  bool ranked = false;
  /// The hash of the engine's binary, in hexadecimal.
  std::string engine_hash;
  std::string source_commit;
  Log log;
  /// Empty if the game has not ended.
  Fields result;
  /// The ruleset that the server's repaired engine for this game was built as. Empty if there is no
  /// repaired engine.
  std::string repair;
  /// Empty if the ledger does not have the game, or an earlier release wrote the file.
  std::optional<LogProofs> proofs;

  /// Whether it ought to have proofs, and has none.
  bool lacks_proofs() const { return ranked && !proofs && promises_proofs(setup.seed); }
  bool operator==(const Replay&) const = default;
};

/// Why a file that `lacks_proofs` gets no verdict. An honest server can give one out.
inline constexpr const char* why_proofs_are_needed =
    "the proofs that the log was never rewound are left out: either they were taken out, or a "
    "server of an earlier release made the file during an upgrade, so fetch it again";

/// A whole file whose checksum or signature does not fit its contents.
class AlteredError : public FormatError {
 public:
  using FormatError::FormatError;
};

struct ReplayFile {
  Replay replay;
  /// The public key whose signature was found valid.
  std::optional<Bytes32> signer;
};

std::string encode_replay(const Replay& replay, const std::optional<SigningKey>& key = {});

/// Throws AlteredError, or FormatError for a file that cannot be read at all.
ReplayFile decode_replay(std::string_view file);

}  // namespace gloam::protocol

#pragma once

#include <map>
#include <vector>

#include "game/protocol/ledger/entry.hpp"

namespace gloam::daemon {

inline constexpr std::size_t most_bundle_bytes = std::size_t{1024} * 1024 * 1024;
inline constexpr std::size_t most_bundle_games = 100'000;
inline constexpr std::size_t most_bundle_engines = 16;

struct BundledEngine {
  std::string architecture;
  std::string source_commit;
  std::string program;
  bool operator==(const BundledEngine&) const = default;
};

/// The contents of a bundle, not yet checked. docs/reference/audit.md gives the format.
struct Bundle {
  std::string tournament;
  std::string rules_text;
  /// The ledger from the tournament's first entry to its last, one entry to a line.
  std::string ledger;
  /// The later `key` entries, which lead to the key that made the seal.
  std::string later_keys;
  std::string standings;
  /// Replay files, by game.
  std::map<std::int64_t, std::string> games;
  /// The key is the hash that the bundle claims for each.
  std::map<std::string, BundledEngine> engines;
  /// The signature of `sealed_statement`.
  protocol::Signature seal;
  bool operator==(const Bundle&) const = default;
};

/// The statement that this range of the ledger holds the whole tournament.
protocol::Bytes32 sealed_statement(const std::string& tournament,
                                   const protocol::Bytes32& first_hash,
                                   const protocol::Bytes32& last_hash);

std::string game_member_name(std::int64_t game_id);
std::string engine_member_name(const std::string& hash);

/// `unix_time` becomes the date of the archive's members.
std::string encode_bundle(const Bundle& bundle, std::int64_t unix_time = 0);
/// Throws FormatError.
Bundle decode_bundle(std::string_view file);

}  // namespace gloam::daemon

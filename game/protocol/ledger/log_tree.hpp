#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "game/protocol/log/setup.hpp"

namespace gloam::protocol {

// The salted Merkle tree with which one round commits the ledger to the logs of games.
// docs/reference/log-commitments.md is the reference.

using Hash16 = std::array<std::uint8_t, 16>;

std::string_view view(const Hash16& hash);
/// Throws FormatError unless there are 16 bytes.
Hash16 to_hash16(std::string_view bytes);

/// The salt is as secret as the game's seed.
Hash16 log_salt(const Setup& setup);
/// Returns the hash of a log after more events. `earlier` is all zeros for the first events.
Hash16 extend_log_hash(const Hash16& earlier, std::string_view encoded_events);
/// Returns a game's position in the round's tree. It differs in each round, so that nobody can link
/// a game's leaves.
Hash16 tree_position(const Hash16& salt, std::int64_t round);

/// How far one game's log had come.
struct LogState {
  Hash16 salt{};
  std::uint32_t event_count = 0;
  Hash16 log_hash{};
};

/// A `LogState` as those who lack the salt see it.
struct TreeLeaf {
  Hash16 position{};
  Hash16 value{};
  bool operator==(const TreeLeaf&) const = default;
};

/// A subtree that is small enough to be hashed again for each proof.
struct TreePart {
  /// The lowest position that belongs in it.
  Hash16 first_position{};
  /// The sibling hashes on the path to this part, from the root down.
  std::vector<Hash16> path;
  std::vector<LogState> states;
};

struct LogTree {
  Hash16 root{};
  /// Together, the parts cover every position.
  std::vector<TreePart> parts;
};

/// The states must all have different salts.
LogTree build_log_tree(std::int64_t round, std::span<const LogState> states);

/// What a tree has at a game's position.
struct TreeProof {
  /// The sibling hashes on the path to the position, from the root down.
  std::vector<Hash16> path;
  /// 0 if the game is not in the tree.
  std::uint32_t event_count = 0;
  /// Another game's leaf, if the path ends at one.
  std::optional<TreeLeaf> other;
  bool operator==(const TreeProof&) const = default;
};

inline constexpr std::size_t deepest_tree = 128;

/// The part must be the one that holds the game's position.
TreeProof prove_in_tree(std::int64_t round, const TreePart& part, const Hash16& salt);

/// `log_hash` is the hash of the log's first `proof.event_count` events.
bool leads_to_root(const TreeProof& proof, std::int64_t round, const Hash16& salt,
                   const Hash16& log_hash, std::string_view root_in_hex);

}  // namespace gloam::protocol

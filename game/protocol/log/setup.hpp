#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "game/protocol/wire/crypto.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::protocol {

struct Seed {
  /// Makes the floors. A tournament may share it.
  Bytes32 world{};
  /// Decides the rolls in play and the looks of unknown items. It is never shared.
  Bytes32 action{};
  bool operator==(const Seed&) const = default;
};

Seed random_seed();
Seed seed_from_text(std::string_view text);

/// All that a game depends on, besides its log.
struct Setup {
  /// 0 for a game that no server holds.
  std::int64_t id = 0;
  std::string player;
  std::string mode;
  std::string ruleset;
  Seed seed;
  /// What a practice game's seed was derived from. Empty for a secret seed.
  std::string seed_text;
  bool operator==(const Setup&) const = default;
};

/// Hashes of the seed, in hexadecimal, which are published when a game starts.
struct Commitments {
  std::string world;
  /// This also covers the game's id, player, mode and ruleset, and the world's commitment.
  std::string action;
  bool operator==(const Commitments&) const = default;
};

Commitments commit_to(const Setup& setup);

Fields to_fields(const Setup& setup);
/// Throws FormatError.
Setup setup_from(const Fields& fields);

}  // namespace gloam::protocol

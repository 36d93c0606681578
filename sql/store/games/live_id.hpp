#pragma once

#include <compare>
#include <cstdint>

namespace gloam::sql {

/// Names what can be watched: one of Gloam's own games, or one sitting of a guest game.
struct LiveId {
  enum class Kind { game, sitting };

  static LiveId of_game(std::int64_t id) { return {Kind::game, id}; }
  static LiveId of_sitting(std::int64_t id) { return {Kind::sitting, id}; }

  /// The database's views and the JSON have one number for both, which is negative for a sitting.
  static LiveId from_signed(std::int64_t id) { return id < 0 ? of_sitting(-id) : of_game(id); }
  std::int64_t as_signed() const { return is_sitting() ? -number : number; }

  bool is_sitting() const { return kind == Kind::sitting; }

  bool operator==(const LiveId&) const = default;
  auto operator<=>(const LiveId& other) const { return as_signed() <=> other.as_signed(); }

  Kind kind = Kind::game;
  std::int64_t number = 0;
};

}  // namespace gloam::sql

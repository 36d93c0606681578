#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gloam::ops {

/// One login, as far as the screen that it came for.
struct Visit {
  std::string name;
  std::string command;
  /// That screen has this text.
  std::string mark;
  /// If this text comes first, the reply is typed.
  std::string prompt;
  std::string reply;
};

/// What one player of a swarm types, game after game.
class Typist {
 public:
  virtual ~Typist() = default;

  virtual Visit visit() const = 0;
  virtual void see(std::string_view /*bytes*/) {}
  /// The bytes of a key. Empty when the game is played out.
  virtual std::optional<std::string> next_key() = 0;
  /// The bytes that end the game and make the server hang up. The next visit begins another.
  virtual std::string end_game() = 0;
  /// Whether a new login would find the mark on its screen.
  virtual bool can_come_back() const { return true; }
};

}  // namespace gloam::ops

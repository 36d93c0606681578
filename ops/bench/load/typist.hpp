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
  virtual std::optional<std::string> next_key() { return std::nullopt; }
  /// The bytes that end the game and make the server hang up. With none, the line is dropped.
  virtual std::string end_game() { return ""; }
};

}  // namespace gloam::ops

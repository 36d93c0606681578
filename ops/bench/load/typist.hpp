#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gloam::ops {

/// Describes one login, and the screen that it should reach.
struct LoginPlan {
  std::string name;
  std::string command;
  /// Text that shows that the screen has been reached.
  std::string mark;
  /// If this text comes first, the reply is typed.
  std::string prompt;
  std::string reply;
};

/// What one player of a swarm types, game after game.
class Typist {
 public:
  virtual ~Typist() = default;

  virtual LoginPlan login_plan() const = 0;
  virtual void see(std::string_view /*bytes*/) {}
  /// Returns the bytes of the next key, or nothing when the game is played out.
  virtual std::optional<std::string> next_key() { return std::nullopt; }
  /// Returns bytes that end the game and the session. If there are none, the client disconnects.
  virtual std::string end_game() { return ""; }
};

}  // namespace gloam::ops

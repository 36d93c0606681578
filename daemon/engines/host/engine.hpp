#pragma once

#include <memory>
#include <string>
#include <vector>

#include "daemon/engines/host/engine_image.hpp"
#include "daemon/engines/host/sandbox.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {

/// An engine's binary, with what it says of itself. Cheap to copy.
struct Engine {
  /// Runs the program once, in the sandbox, to get its hello. Throws EngineError.
  static Engine load(const Sandbox& sandbox, std::string_view program);

  std::string ruleset() const { return hello.text("ruleset"); }
  /// The first mode is the default.
  std::vector<std::string> modes() const;
  std::string summary_of(const std::string& mode) const { return hello.text("summary." + mode); }
  bool is_ranked(const std::string& mode) const { return hello.text("ranked." + mode) != "0"; }
  bool has_feature(std::string_view feature) const;
  bool is_guest() const { return has_feature("guest"); }
  /// Returns the modes for parties of every size, such as `sprint-2`.
  std::vector<std::string> party_modes() const;
  /// Returns 1 unless it is one of those.
  int party_size_of(const std::string& mode) const;
  /// Whether it can run a game of that mode, be it a party's or not.
  bool has_mode(const std::string& mode) const;

  /// Returns the mode named, in any letter case, or the default if none is. Throws Refusal.
  std::string choose_mode(std::string_view asked) const;

  std::shared_ptr<const EngineImage> image;
  protocol::Fields hello;
};

/// A ruleset's name is sixteen hexadecimal digits.
bool is_ruleset_name(std::string_view text);

}  // namespace gloam::daemon

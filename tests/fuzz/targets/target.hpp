#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"

namespace gloam::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string_view name;
  /// Returns whether the parser accepted the input. Anything that it throws is a finding.
  std::function<bool(std::string_view input)> feed;
  /// Inputs that it accepts.
  Inputs (*seeds)();
  /// How many mutations of each seed the ordinary tests can afford.
  int test_mutations = 300;
};

std::vector<Target> all_targets();
std::vector<Target> replay_targets();
std::vector<Target> bundle_targets();
std::vector<Target> message_targets();
std::vector<Target> terminal_targets();
std::vector<Target> http_targets();
std::vector<Target> server_targets();

/// For a target that feeds something costly to start. That starts at the first input, and lasts as
/// long as the result.
template <typename Rig>
auto with_rig(bool (*feed)(Rig&, std::string_view)) {
  return [feed, rig = std::shared_ptr<Rig>()](std::string_view input) mutable {
    if (!rig) {
      rig = std::make_shared<Rig>();
    }
    return feed(*rig, input);
  };
}

/// Empty if the parser refuses in the one way that it may.
template <typename Parse>
auto unless_refused(const Parse& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const protocol::FormatError&) {
    return std::nullopt;
  }
}

/// Throws std::logic_error unless it holds.
void require(bool holds, std::string_view property);

/// One input as several, so that a mutation of one part leaves the others whole.
std::string join_parts(const Inputs& parts);
/// Always `count` of them.
Inputs split_parts(std::string_view input, std::size_t count);

protocol::Setup sample_setup();
/// With every kind of event.
protocol::Log sample_log();
protocol::Fields sample_result();

}  // namespace gloam::fuzz

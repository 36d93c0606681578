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
  /// Returns inputs that `feed` accepts.
  Inputs (*seeds)();
  /// How many mutations of each seed the ordinary tests can afford.
  int test_mutations = 300;
};

std::vector<Target> all_targets();
std::vector<Target> replay_targets();
std::vector<Target> bundle_targets();
std::vector<Target> message_targets();
std::vector<Target> terminal_targets();
std::vector<Target> process_targets();
std::vector<Target> http_targets();
std::vector<Target> server_targets();

/// Wraps a target that needs a `Rig`, such as a server, which is costly to start. The rig starts at
/// the first input, and lasts as long as the returned function.
template <typename Rig>
auto with_rig(bool (*feed)(Rig&, std::string_view)) {
  return [feed, rig = std::shared_ptr<Rig>()](std::string_view input) mutable {
    if (!rig) {
      rig = std::make_shared<Rig>();
    }
    return feed(*rig, input);
  };
}

/// Returns nothing if the parser throws `FormatError`, which is the only refusal allowed.
template <typename Parse>
auto unless_refused(const Parse& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const protocol::FormatError&) {
    return std::nullopt;
  }
}

/// Throws std::logic_error unless `holds` is true.
void require(bool holds, std::string_view property);

/// Joins several parts into one input, so that a mutation of one part leaves the others whole.
std::string join_parts(const Inputs& parts);
/// Always returns `count` parts. Missing ones are empty.
Inputs split_parts(std::string_view input, std::size_t count);

protocol::Setup sample_setup();
/// The log has every kind of event.
protocol::Log sample_log();
protocol::Fields sample_result();

}  // namespace gloam::fuzz

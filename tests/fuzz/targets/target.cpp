#include "tests/fuzz/targets/target.hpp"

#include <algorithm>
#include <stdexcept>

namespace gloam::fuzz {
namespace {

constexpr std::string_view part_separator = "\xfe--\xfe";

}  // namespace

std::vector<Target> all_targets() {
  protocol::start_crypto();
  std::vector<Target> targets;
  for (const auto& group :
       {replay_targets(), bundle_targets(), message_targets(), terminal_targets(),
        process_targets(), http_targets(), server_targets()}) {
    targets.insert(targets.end(), group.begin(), group.end());
  }
  return targets;
}

void require(bool holds, std::string_view property) {
  if (!holds) {
    throw std::logic_error("it is not true that " + std::string(property));
  }
}

std::string join_parts(const Inputs& parts) {
  std::string input;
  for (const std::string& part : parts) {
    input += part;
    input += part_separator;
  }
  return input;
}

Inputs split_parts(std::string_view input, std::size_t count) {
  Inputs parts(count);
  for (std::string& part : parts) {
    part = input.substr(0, input.find(part_separator));
    input.remove_prefix(std::min(input.size(), part.size() + part_separator.size()));
  }
  return parts;
}

protocol::Setup sample_setup() {
  return {.id = 7,
          .player = "ada",
          .mode = "sprint",
          .ruleset = "0123456789abcdef",
          .seed = protocol::seed_from_text("moth"),
          .seed_text = "moth"};
}

protocol::Log sample_log() {
  using protocol::EventKind;
  return {{.kind = EventKind::attach, .value = 1'800'000'000},
          protocol::resize_event({80, 24}),
          {.kind = EventKind::options, .data = protocol::Fields{{"glyphs", "ascii"}}.encode()},
          protocol::key_event(protocol::Key::enter, 25),
          protocol::key_event(protocol::shifted(protocol::Key::up), 300),
          protocol::checkpoint_event({.event = 4, .hash = "12345678"}, 5),
          {.kind = EventKind::voided, .value = 4},
          {.kind = EventKind::time_out, .delay_cs = 500},
          {.kind = EventKind::clock, .data = protocol::Fields{{"bank", "60"}}.encode()},
          {.kind = EventKind::fork, .value = 3},
          {.kind = EventKind::detach},
          {.kind = EventKind::forced_end, .data = "the log is full"}};
}

protocol::Fields sample_result() {
  return {{"outcome", "died"}, {"score", "120"}, {"turns", "45"}, {"keys", "2"}};
}

}  // namespace gloam::fuzz

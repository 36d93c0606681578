#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "daemon/engines/host/engine.hpp"
#include "game/protocol/replay/replay_file.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {

class StoryBuilder;

struct Verdict {
  /// Empty if the game is verified.
  std::string objection;
  /// The first event that disagrees, if one does.
  std::optional<std::uint32_t> event;
  /// The ending that the replay reached, if any.
  std::optional<protocol::Ending> ending;

  /// What a guest game left, as the encoding of `LeftFiles`.
  std::string left_files;
  /// Whether the objection only makes a guest game's result the game's own word.
  bool is_reported = false;

  bool is_verified() const { return objection.empty(); }
  const char* word() const {
    return is_verified() ? "verified" : is_reported ? "reported" : "rejected";
  }
  /// Rejects the game if there is a fault.
  void reject_for(const std::string& fault);
};

/// Returns a fault that can be found without running the replay, or an empty string.
std::string objection_to_setup(const protocol::Replay& replay);

/// Returns an empty string unless the file's proofs show that its log was rewound. Throws if the
/// file ought to have proofs and has none.
std::string objection_to_proofs(const protocol::ReplayFile& file);

/// Replays the log from its first key in a fresh sandbox. Throws EngineError if the engine fails.
/// With a story builder that takes samples it goes in smaller steps, which is slower.
Verdict verify(const Sandbox& sandbox, const Engine& engine, const protocol::Replay& replay,
               StoryBuilder* story_builder = nullptr, const std::stop_token& stop = {});

/// The index of the key that crashes or hangs two fresh verifiers, if that is one of the events
/// from `first_suspect` on.
std::optional<std::uint32_t> find_fatal_key(const Sandbox& sandbox, const Engine& engine,
                                            const protocol::Setup& setup, const protocol::Log& log,
                                            std::uint32_t first_suspect);

}  // namespace gloam::daemon

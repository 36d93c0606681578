#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "daemon/engines/host/engine.hpp"
#include "game/protocol/replay/replay_file.hpp"
#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

/// A program that is installed beside this one.
std::filesystem::path sibling_program(std::string_view name);

struct EngineFile {
  /// Throws with the path and the cause.
  static EngineFile load(const daemon::Sandbox& sandbox, const std::filesystem::path& path);

  daemon::Engine engine;
  std::filesystem::path path;
};

/// The engines on this machine: the one that came with this program, and those kept in the data
/// folder so that games and replays outlive an upgrade.
class LocalEngines {
 public:
  LocalEngines(const Settings& settings, const daemon::Sandbox& sandbox)
      : settings_(settings), sandbox_(sandbox) {}

  const EngineFile& current();
  /// Returns null if there is no engine of the ruleset. A repair is preferred.
  const EngineFile* find(const std::string& ruleset);
  /// Returns `chosen` if there is one, or else the local engine for the replay's ruleset. A build
  /// of the repair that the replay names also fits. Throws, saying what to do, if no engine fits.
  EngineFile engine_for(const protocol::Replay& replay, const std::optional<EngineFile>& chosen);

  void keep_current();
  /// Only warns on failure, for commands that can do their job without a data folder.
  void try_to_keep_current();

 private:
  const Settings& settings_;
  const daemon::Sandbox& sandbox_;
  std::optional<EngineFile> current_;
  std::map<std::string, EngineFile> kept_;
};

}  // namespace gloam::ops

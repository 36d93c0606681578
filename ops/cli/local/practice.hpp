#pragma once

#include <filesystem>

#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"
#include "ops/cli/local/local_engines.hpp"

namespace gloam::ops {

/// The one local game that was taken over from a replay.
class Practice {
 public:
  static constexpr std::string_view name = "practice";

  explicit Practice(const Settings& settings)
      : settings_(settings), save_path_(settings.data_folder / "saves" / name) {}

  bool is_unfinished() const;
  void discard() const;
  /// Saves the game, with the local player's name. Throws if one is unfinished.
  void begin(const daemon::Engine& engine, protocol::Setup setup, const protocol::Log& log) const;
  /// Plays as `play_and_report` does. Throws if there is no practice game.
  void resume(const daemon::Sandbox& sandbox, const std::string& out_file) const;

 private:
  /// The engine is kept beside the save and not among the local engines, where one from `--engine`
  /// would later be used for verdicts.
  std::filesystem::path engine_path() const { return save_path_.string() + ".engine"; }

  const Settings& settings_;
  std::filesystem::path save_path_;
};

}  // namespace gloam::ops

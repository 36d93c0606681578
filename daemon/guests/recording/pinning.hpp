#pragma once

#include <filesystem>

#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/engine.hpp"
#include "daemon/guests/entries/entry.hpp"

namespace gloam::daemon {

/// Returns an engine for the entry: `runtime`, which is `gloam-guest`, with all that the game may
/// read on this machine. It runs the entry's `prepare`, which may take a minute, unless `cache` is
/// a file that has its results. Anyone can download an engine, so this throws for a file below
/// `secrets`, or one that not every user may read.
std::string pin_guest(const Sandbox& sandbox, const GuestEntry& entry, const std::string& runtime,
                      const std::vector<std::filesystem::path>& secrets,
                      const std::filesystem::path& cache = {});

/// Throws EngineError unless the game starts, and comes to wait for a key.
void check_that_it_starts(const Sandbox& sandbox, const Engine& engine);

/// Returns the folder that the engine's last sitting left, by whole paths. A folder's path ends
/// with a slash. Throws EngineError.
std::map<std::string, std::string> folder_in(BlockingEngine& engine);

}  // namespace gloam::daemon

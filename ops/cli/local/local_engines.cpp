#include "ops/cli/local/local_engines.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/repair_label.hpp"

namespace gloam::ops {

namespace fs = std::filesystem;

namespace {

bool ends_with_repair_label(const fs::path& path) {
  try {
    return daemon::repair_label_of(daemon::read_file(path, daemon::most_engine_bytes)).has_value();
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

fs::path sibling_program(std::string_view name) {
  return fs::read_symlink("/proc/self/exe").parent_path() / name;
}

EngineFile EngineFile::load(const daemon::Sandbox& sandbox, const fs::path& path) {
  try {
    return {daemon::Engine::load(sandbox, daemon::read_file(path, daemon::most_engine_bytes)),
            path};
  } catch (const daemon::EngineError& error) {
    throw std::runtime_error(path.string() + ": " + error.what());
  }
}

const EngineFile& LocalEngines::current() {
  if (!current_) {
    current_ =
        EngineFile::load(sandbox_, settings_.engine_path.empty() ? sibling_program("gloam-engine")
                                                                 : fs::path(settings_.engine_path));
  }
  return *current_;
}

const EngineFile* LocalEngines::find(const std::string& ruleset) {
  const fs::path path = settings_.data_folder / "engines" / ruleset;
  std::error_code unreadable;
  if (!kept_.contains(ruleset) && daemon::is_ruleset_name(ruleset) && exists(path, unreadable)) {
    const bool is_copy = current().engine.ruleset() == ruleset && !ends_with_repair_label(path);
    kept_.emplace(ruleset, is_copy ? current() : EngineFile::load(sandbox_, path));
  }
  const auto found = kept_.find(ruleset);
  const EngineFile* const kept =
      found != kept_.end() && found->second.engine.ruleset() == ruleset ? &found->second : nullptr;
  const bool is_repaired = kept != nullptr && daemon::is_repair(kept->engine);
  return !is_repaired && current().engine.ruleset() == ruleset ? &current() : kept;
}

EngineFile LocalEngines::engine_for(const protocol::Replay& replay,
                                    const std::optional<EngineFile>& chosen) {
  const std::string& ruleset = replay.setup.ruleset;
  const EngineFile* found = chosen ? &*chosen : find(ruleset);
  if (!chosen && !replay.repair.empty() &&
      (found == nullptr || !daemon::is_repair(found->engine))) {
    const EngineFile* const build = find(replay.repair);
    found = build != nullptr ? build : found;
  }
  if (found == nullptr) {
    throw std::runtime_error(fmt::format(
        "there is no engine here for ruleset {0}: fetch it with `ssh play@HOST engine {0} > FILE`, "
        "or build commit {1}, and pass --engine FILE",
        daemon::printable(ruleset.substr(0, 16)),
        daemon::printable(replay.source_commit.substr(0, 64))));
  }
  if (found->engine.ruleset() != ruleset && daemon::built_as(found->engine) == replay.repair) {
    return {daemon::as_repair(found->engine, {ruleset}), found->path};
  }
  if (found->engine.ruleset() != ruleset) {
    throw std::runtime_error(fmt::format("it needs ruleset {}, but {} has ruleset {}",
                                         daemon::in_quotes(ruleset), found->path.string(),
                                         found->engine.ruleset()));
  }
  return *found;
}

void LocalEngines::keep_current() {
  const daemon::Engine& engine = current().engine;
  const fs::path path = settings_.data_folder / "engines" / engine.ruleset();
  daemon::make_folder(path.parent_path());
  if (!exists(path)) {
    daemon::replace_file(path, engine.image->program(), 0644);
  }
}

void LocalEngines::try_to_keep_current() {
  try {
    keep_current();
  } catch (const std::system_error& error) {
    std::fprintf(stderr, "gloam: the engine is not kept for later: %s\n",
                 daemon::printable(error.what()).c_str());
  }
}

}  // namespace gloam::ops

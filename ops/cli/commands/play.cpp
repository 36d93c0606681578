#include <fcntl.h>
#include <fmt/core.h>

#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/play/open_game.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/local/local_engines.hpp"
#include "ops/cli/local/local_game.hpp"
#include "ops/cli/local/practice.hpp"

namespace gloam::ops {
namespace {

protocol::Setup fresh_setup(const daemon::Engine& engine, const PlayOptions& options) {
  if (options.seed_text) {
    daemon::check_seed_text(*options.seed_text);
  }
  return {.player = local_player_name(),
          .mode = engine.choose_mode(options.mode),
          .ruleset = engine.ruleset(),
          .seed = options.seed_text ? protocol::seed_from_text(*options.seed_text)
                                    : protocol::random_seed(),
          .seed_text = options.seed_text.value_or("")};
}

// There is one save for each mode and each chosen seed.
std::string save_name(const protocol::Setup& setup) {
  return setup.seed_text.empty()
             ? setup.mode
             : setup.mode + '-' + protocol::commit_to(setup).world.substr(0, 12);
}

// The player should learn of an unwritable file before the game, and not after it.
void check_writable(const std::string& out_file) {
  if (!out_file.empty()) {
    const daemon::Descriptor out(daemon::checked(
        open(out_file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644), "cannot write " + out_file));
  }
}

}  // namespace

int play_command(const Settings& given, const PlayOptions& options) {
  Settings settings = given;
  settings.engine_path = options.engine_file.empty() ? given.engine_path : options.engine_file;
  daemon::silence_log();
  const daemon::Sandbox sandbox(settings.engine_limits());
  if (daemon::lower_case(options.mode) == Practice::name) {
    if (options.seed_text) {
      throw std::runtime_error("a practice game has the seed of its replay, and takes no --seed");
    }
    check_writable(options.out_file);
    Practice(settings).resume(sandbox, options.out_file);
    return exit_yes;
  }
  LocalEngines local_engines(settings, sandbox);
  const protocol::Setup fresh = fresh_setup(local_engines.current().engine, options);
  check_writable(options.out_file);
  // An author's next build may keep its ruleset's name, and must not be passed over for a copy.
  if (options.engine_file.empty()) {
    local_engines.keep_current();
  }
  SaveFile save(settings.data_folder / "saves" /
                    (save_name(fresh) + (options.engine_file.empty() ? "" : '-' + fresh.ruleset)),
                fresh);
  const EngineFile* const found = local_engines.find(save.setup().ruleset);
  if (found == nullptr) {
    throw std::runtime_error(fmt::format("the saved game needs the engine {}/engines/{}",
                                         settings.data_folder.string(), save.setup().ruleset));
  }
  play_and_report(settings, sandbox, found->engine, save, options.out_file, "The same command");
  return exit_yes;
}

}  // namespace gloam::ops

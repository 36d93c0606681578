#include <fcntl.h>
#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include "daemon/games/open_game.hpp"
#include "daemon/system/files.hpp"
#include "daemon/system/logging.hpp"
#include "daemon/system/text.hpp"
#include "game/protocol/replay/replay_file.hpp"
#include "ops/commands/commands.hpp"
#include "ops/local/engine_shelf.hpp"
#include "ops/local/local_game.hpp"

namespace gloam::ops {
namespace {

namespace fs = std::filesystem;

protocol::Setup fresh_setup(const daemon::Engine& engine, const PlayOptions& options) {
  if (options.seed_text) {
    daemon::check_seed_text(*options.seed_text);
  }
  const passwd* const user = getpwuid(getuid());
  return {.player = user != nullptr ? daemon::printable(user->pw_name).substr(0, 20) : "wanderer",
          .mode = engine.choose_mode(options.mode),
          .ruleset = engine.ruleset(),
          .seed = options.seed_text ? protocol::seed_from_text(*options.seed_text)
                                    : protocol::random_seed(),
          .seed_text = options.seed_text.value_or("")};
}

// One for each mode and each chosen seed.
std::string save_name(const protocol::Setup& setup) {
  return setup.seed_text.empty()
             ? setup.mode
             : setup.mode + '-' + protocol::commit_to(setup).world.substr(0, 12);
}

}  // namespace

int play_command(const Settings& settings, const PlayOptions& options) {
  daemon::silence_log();
  const daemon::Sandbox sandbox(settings.engine_limits());
  EngineShelf shelf(settings, sandbox);
  const protocol::Setup fresh = fresh_setup(shelf.current().engine, options);
  if (!options.out_file.empty()) {
    // Better to hear of it now than after the game.
    const daemon::Descriptor out(
        daemon::checked(open(options.out_file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644),
                        "cannot write " + options.out_file));
  }
  shelf.keep_current();
  SaveFile save(settings.data_folder / "saves" / save_name(fresh), fresh);
  const EngineFile* const found = shelf.find(save.setup().ruleset);
  if (found == nullptr) {
    throw std::runtime_error(fmt::format("the saved game needs the engine {}/engines/{}",
                                         settings.data_folder.string(), save.setup().ruleset));
  }

  const auto ending = play_locally(sandbox, found->engine, save);

  const protocol::Replay replay{.setup = save.setup(),
                                .commitments = protocol::commit_to(save.setup()),
                                .engine_hash = found->engine.image->hash(),
                                .source_commit = found->engine.hello.text("commit"),
                                .log = protocol::decode_events(save.encoded_log()),
                                .result = ending ? ending->result : protocol::Fields()};
  fs::path out = options.out_file;
  if (out.empty() && ending) {
    out = settings.data_folder / "replays" /
          fmt::format("{}-{}.gloam", replay.setup.mode, replay.result.text("hash").substr(0, 12));
    daemon::make_folder(out.parent_path());
  }
  if (!out.empty()) {
    daemon::write_file(out, protocol::encode_replay(replay));
  }
  if (ending) {
    save.remove();
    fmt::print("{}\nThe replay is in {}\n", ending->dump, out.string());
  } else {
    fmt::print("Your game is saved. The same command resumes it.\n");
  }
  return exit_yes;
}

}  // namespace gloam::ops

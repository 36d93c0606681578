#include "ops/cli/local/practice.hpp"

#include "daemon/base/system/files.hpp"
#include "ops/cli/local/local_game.hpp"

namespace gloam::ops {

bool Practice::is_unfinished() const {
  std::error_code unreadable;
  return exists(save_path_, unreadable);
}

void Practice::discard() const { SaveFile(save_path_, {}).remove(); }

void Practice::begin(const daemon::Engine& engine, protocol::Setup setup,
                     const protocol::Log& log) const {
  setup.id = 0;
  setup.player = local_player_name();
  SaveFile save(save_path_, setup);
  if (!save.encoded_log().empty() || save.setup() != setup) {
    throw std::runtime_error(
        "a practice game is unfinished: `gloam play --mode practice` resumes it");
  }
  try {
    daemon::replace_file(engine_path(), engine.image->program(), 0644);
    save.append(log);
  } catch (const std::system_error&) {
    save.remove();
    throw;
  }
}

void Practice::resume(const daemon::Sandbox& sandbox, const std::string& out_file) const {
  if (!is_unfinished()) {
    throw std::runtime_error(
        "there is no practice game: press t in `gloam replay FILE` to take one over");
  }
  const EngineFile file = EngineFile::load(sandbox, engine_path());
  SaveFile save(save_path_, {});
  if (play_and_report(settings_, sandbox, file.engine, save, out_file,
                      "`gloam play --mode practice`")) {
    std::filesystem::remove(engine_path());
  }
}

}  // namespace gloam::ops

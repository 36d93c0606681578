#include "ops/cli/import/files/file_import.hpp"

#include "ops/cli/import/files/announcement.hpp"
#include "ops/cli/import/files/log_import.hpp"
#include "ops/cli/import/files/options_import.hpp"
#include "ops/cli/import/files/recording_import.hpp"
#include "ops/cli/import/files/save_import.hpp"

namespace gloam::ops {

void import_files(const FileImport& import) {
  const Claims claims = claim_files(import);
  for (const GameClaims& game : claims) {
    if (!import.is_dry_run) {
      announce_entry(import.database, *game.entry);
    }
    import_saves(import, game);
    import_options(import, game);
    import_logs(import, game);
  }
  // Recordings come last, because they take longest and players miss them least.
  import_recordings(import, claims);
}

}  // namespace gloam::ops

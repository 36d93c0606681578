#include "ops/cli/storage/storage.hpp"

#include "ops/cli/storage/service_user.hpp"
#include "sql/store/database/catalogue.hpp"
#include "sql/store/database/schema.hpp"

namespace gloam::ops {
namespace {

// A new server would have new keys and no accounts, and strangers could take the old names.
void refuse_if_backups_exist(const Settings& settings) {
  std::filesystem::directory_entry newest;
  std::error_code unreadable;
  for (const auto& file :
       std::filesystem::directory_iterator(backup_folder(settings), unreadable)) {
    if (file.path().extension() == ".backup" &&
        (newest.path().empty() || file.last_write_time() > newest.last_write_time())) {
      newest = file;
    }
  }
  if (!newest.path().empty()) {
    throw std::runtime_error(
        "the database is empty, but there are backups: bring the server back with `gloam restore " +
        newest.path().string() +
        "`, or to begin a new one, move them away or set another backup.folder");
  }
}

}  // namespace

Storage::Storage(const Settings& settings, StorageUse storage_use, Schema schema)
    : url_(settings.database_url) {
  enter_data_folder(settings, storage_use);
  if (url_.empty()) {
    url_ = cluster_.emplace(settings, storage_use).url();
  }
  if (schema == Schema::migrated) {
    sql::Connection database(url_);
    if (!sql::has_table(database, "accounts")) {
      refuse_if_backups_exist(settings);
    }
    sql::migrate(database);
  }
}

bool has_storage(const Settings& settings) {
  return !settings.database_url.empty() || exists(cluster_folder(settings));
}

void require_existing_storage(const Settings& settings) {
  if (!has_storage(settings)) {
    throw std::runtime_error("there is no database in " + settings.data_folder.string() +
                             ": name the server's with --data or --database");
  }
}

}  // namespace gloam::ops

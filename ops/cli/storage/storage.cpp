#include "ops/cli/storage/storage.hpp"

#include "ops/cli/storage/service_user.hpp"
#include "sql/store/database/schema.hpp"

namespace gloam::ops {

Storage::Storage(const Settings& settings, StorageUse storage_use, Schema schema)
    : url_(settings.database_url) {
  enter_data_folder(settings, storage_use);
  if (url_.empty()) {
    url_ = cluster_.emplace(settings, storage_use).url();
  }
  if (schema == Schema::migrated) {
    sql::Connection database(url_);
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

#include "ops/storage/storage.hpp"

#include "ops/storage/service_user.hpp"
#include "sql/store/schema.hpp"

namespace gloam::ops {

Storage::Storage(const Settings& settings, Stay stay) : url_(settings.database_url) {
  enter_data_folder(settings);
  if (url_.empty()) {
    url_ = cluster_.emplace(settings, stay).url();
  }
  sql::Connection database(url_);
  sql::migrate(database);
}

}  // namespace gloam::ops

#include "sql/store/guests/guest_folders.hpp"

namespace gloam::sql {

std::optional<std::string> guest_folder_of(Connection& database, std::int64_t account_id,
                                           const std::string& game) {
  const Rows rows = database.run(
      "select archive from guest_folders where account_id = $1 and game = $2", {account_id, game});
  return rows.empty() ? std::nullopt : std::optional(rows.front().bytes("archive"));
}

void save_guest_folder(Connection& database, std::int64_t account_id, const std::string& game,
                       const std::string& archive) {
  database.run(R"(
    insert into guest_folders (account_id, game, archive)
    select id, $2, $3 from accounts where id = $1 and not is_deleted
    on conflict (account_id, game) do update set archive = excluded.archive, stored_at = now())",
               {account_id, game, Binary{archive}});
}

std::string guest_shared_files(Connection& database, const std::string& game) {
  const Rows rows = database.run("select shared_files from guest_games where name = $1", {game});
  return rows.empty() ? "" : rows.front().bytes("shared_files");
}

void save_guest_shared_files(Connection& database, const std::string& game,
                             const std::string& archive) {
  database.run(
      "update guest_games set shared_files = $2 where name = $1 and shared_files is distinct from "
      "$2",
      {game, Binary{archive}});
}

}  // namespace gloam::sql

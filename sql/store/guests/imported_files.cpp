#include "sql/store/guests/imported_files.hpp"

#include "sql/store/guests/guest_sittings.hpp"

namespace gloam::sql {

std::optional<ImportedFile> imported_file(Connection& database, const FileSlot& slot) {
  const Rows rows =
      database.run("select * from imported_files where account_id = $1 and game = $2 and kind = $3",
                   {slot.account_id, slot.game, slot.kind});
  if (rows.empty()) {
    return std::nullopt;
  }
  const Row& row = rows.front();
  return ImportedFile{row.bytes("path"), row.bytes("file_digest"), row.bytes("stored_digest")};
}

void note_imported_file(Connection& database, const FileSlot& slot, const ImportedFile& file) {
  database.run(R"(
    insert into imported_files values ($1, $2, $3, $4, $5, $6)
    on conflict (account_id, game, kind) do update
    set path = $4, file_digest = $5, stored_digest = $6)",
               {slot.account_id, slot.game, slot.kind, Binary{file.path}, Binary{file.file_digest},
                Binary{file.stored_digest}});
}

std::map<std::string, std::string> imported_saves(Connection& database, const std::string& game) {
  const Rows rows = database.run(R"(
    select name, path from imported_files join accounts on id = account_id
    where game = $1 and kind = 'save')",
                                 {game});
  std::map<std::string, std::string> paths;
  for (const Row& row : rows) {
    paths[row.text("name")] = row.bytes("path");
  }
  return paths;
}

void forget_imported_file(Connection& database, const FileSlot& slot) {
  database.run("delete from imported_files where account_id = $1 and game = $2 and kind = $3",
               {slot.account_id, slot.game, slot.kind});
}

bool swap_guest_options(Connection& database, const FileSlot& slot,
                        const std::optional<std::string>& expected, const std::string& contents) {
  const Rows rows =
      expected ? database.run(R"(
                   update guest_options set contents = $3
                   where account_id = $1 and game = $2 and contents = $4 returning game)",
                              {slot.account_id, slot.game, Binary{contents}, Binary{*expected}})
               : database.run(R"(
                   insert into guest_options (account_id, game, contents) values ($1, $2, $3)
                   on conflict do nothing returning game)",
                              {slot.account_id, slot.game, Binary{contents}});
  return !rows.empty();
}

bool has_played_here(Connection& database, std::int64_t account_id, const std::string& game) {
  return !database
              .run(R"(
                select from guest_sittings
                where account_id = $1 and game = $2 and imported_as is null limit 1)",
                   {account_id, game})
              .empty();
}

bool hold_guest_folder(Connection& database, std::int64_t account_id, const std::string& game) {
  if (!database
           .run(R"(
    select from leases join games g on g.id = game_id
    where account_id = $1 and slot = $2 and node_id in (select id from live_nodes))",
                {account_id, game})
           .empty()) {
    return false;
  }
  end_stranded_sitting(database, account_id, game, 0,
                       stranded_sitting(database, account_id, game, 0));
  // Even when deleted, an uncommitted row makes others wait at the index of open sittings.
  const Rows rows = database.run(R"(
    insert into guest_sittings (account_id, game) values ($1, $2)
    on conflict do nothing returning id)",
                                 {account_id, game});
  if (!rows.empty()) {
    database.run("delete from guest_sittings where id = $1", {rows.front().number("id")});
  }
  return !rows.empty();
}

}  // namespace gloam::sql

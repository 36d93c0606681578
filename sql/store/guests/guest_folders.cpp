#include "sql/store/guests/guest_folders.hpp"

namespace gloam::sql {
namespace {

// A player whose save fails to load tries again and again, which must not push that save out. So
// the largest folders are kept too, since a save grows as its game goes on.
void thin_out_earlier_folders(Connection& database, std::int64_t account_id,
                              const std::string& game) {
  database.run(R"(
    with ranked as (
      select id, length(archive) as bytes,
             row_number() over (order by id desc) as by_age,
             row_number() over (order by length(archive) desc, id desc) as by_size,
             dense_rank() over (order by floor(extract(epoch from stored_at) / 86400) desc) as day,
             row_number() over (partition by floor(extract(epoch from stored_at) / 86400)
                                order by id desc) as in_day
      from earlier_guest_folders where account_id = $1 and game = $2
    ), wanted as (
      select id, by_age, sum(bytes) over (order by by_age > 1, by_size > 1, by_age) as total
      from ranked where by_age <= 5 or by_size <= 2 or (day <= 5 and in_day = 1)
    )
    delete from earlier_guest_folders
    where account_id = $1 and game = $2
      and id not in (select id from wanted where by_age = 1 or total <= 64 * 1024 * 1024))",
               {account_id, game});
}

}  // namespace

std::optional<std::string> guest_folder_of(Connection& database, std::int64_t account_id,
                                           const std::string& game) {
  const Rows rows = database.run(
      "select archive from guest_folders where account_id = $1 and game = $2", {account_id, game});
  return rows.empty() ? std::nullopt : std::optional(rows.front().bytes("archive"));
}

void save_guest_folder(Connection& database, std::int64_t account_id, const std::string& game,
                       const std::string& archive) {
  database.run(R"(
    with earlier as (
      insert into earlier_guest_folders (account_id, game, archive, stored_at)
      select account_id, game, archive, stored_at from guest_folders
      where account_id = $1 and game = $2 and archive <> $3
    )
    insert into guest_folders (account_id, game, archive)
    select id, $2, $3 from accounts where id = $1 and not is_deleted
    on conflict (account_id, game) do update
    set archive = excluded.archive, stored_at = now(), game_id = null)",
               {account_id, game, Binary{archive}});
  thin_out_earlier_folders(database, account_id, game);
}

void save_recorded_folder(Connection& database, const GameSummary& game,
                          const std::string& archive) {
  const std::int64_t account_id =
      database.run("select account_id from games where id = $1", {game.id})
          .at(0)
          .number("account_id");
  const Rows stored = database.run(R"(
    select coalesce(game_id > $3, true) as is_anothers from guest_folders
    where account_id = $1 and game = $2 for update)",
                                   {account_id, game.mode, game.id});
  // A tournament's game may run beside a hosted one, whose save it must not replace.
  if ((!game.has_ended() && game.tournament().empty()) || stored.empty() ||
      !stored.front().flag("is_anothers")) {
    save_guest_folder(database, account_id, game.mode, archive);
    database.run("update guest_folders set game_id = $3 where account_id = $1 and game = $2",
                 {account_id, game.mode, game.id});
  }
}

std::optional<std::string> hosted_folder_of(Connection& database, std::int64_t account_id,
                                            const std::string& game) {
  const Rows rows = database.run(
      "select archive from guest_folders where account_id = $1 and game = $2 and game_id is null",
      {account_id, game});
  return rows.empty() ? std::nullopt : std::optional(rows.front().bytes("archive"));
}

void put_hosted_folder_aside(Connection& database, std::int64_t account_id,
                             const std::string& game) {
  database.run(
      "update guest_folders set game_id = coalesce(game_id, 0) where account_id = $1 and game = $2",
      {account_id, game});
}

std::vector<KeptFolder> kept_guest_folders(Connection& database, std::int64_t account_id,
                                           const std::string& game) {
  const Rows rows = database.run(R"(
    select id, to_char(stored_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS') as stored, archive
    from (select null as id, account_id, game, archive, stored_at from guest_folders
          union all
          select id, account_id, game, archive, stored_at from earlier_guest_folders) as kept
    where account_id = $1 and game = $2 order by id desc nulls first)",
                                 {account_id, game});
  std::vector<KeptFolder> folders;
  folders.reserve(rows.size());
  for (const Row& row : rows) {
    folders.push_back({row.number("id"), row.text("stored"), row.bytes("archive")});
  }
  return folders;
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

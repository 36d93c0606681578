#include "sql/store/guests/bot_files.hpp"

#include <fmt/format.h>

namespace gloam::sql {
namespace {

// Debian's NetHack does not show which branch its player is in, or whether they have the Amulet.
std::string whereis_line(const std::string& player, const protocol::Fields& status) {
  if (!status.text("whereis").empty()) {
    return status.text("whereis") + '\n';
  }
  const auto word = [&](const char* name) {
    std::string text = status.text(name);
    std::erase(text, ':');
    return text;
  };
  return fmt::format(
      "player={}:depth={}:dnum=0:hp={}:maxhp={}:turns={}:score=0:role={}:race={}:gender={}:align={}"
      ":"
      "conduct=0x0:amulet=0:playing=1\n",
      player, status.number("depth"), status.number("health"), status.number("max_health"),
      status.number("turns"), word("role"), word("race"), word("gender"), word("align"));
}

}  // namespace

std::vector<Whereis> whereis_files(Connection& database) {
  const Rows rows = database.run(R"(
    select s.mode, player, status, floor(extract(epoch from g.started_at))::bigint as started_at
    from games_on_show s join games g using (id) where status ? 'guest' order by s.moved_at)");
  std::vector<Whereis> files;
  files.reserve(rows.size());
  for (const Row& row : rows) {
    files.push_back({row.text("mode"), row.text("player"), row.number("started_at"),
                     whereis_line(row.text("player"), from_json(row.text("status")))});
  }
  return files;
}

std::vector<DumpName> dumps_after(Connection& database, std::int64_t result_id, int most) {
  const Rows rows = database.run(R"(
    select id, game, started, ended,
           coalesce((select p.name from played_names p join former_names f on f.name = p.name
                     where p.game_id = r.game_id and not f.is_hidden), player) as player
    from listed_guest_results r where id > $1 and has_dump order by id limit $2)",
                                 {result_id, most});
  std::vector<DumpName> names;
  names.reserve(rows.size());
  for (const Row& row : rows) {
    names.push_back({row.number("id"), row.text("game"), row.text("player"), row.number("started"),
                     row.number("ended")});
  }
  return names;
}

std::int64_t guest_result_at(Connection& database, const DumpName& name,
                             const std::optional<Account>& account) {
  return database
      .run(R"(
    select max(id) as id
    from (select * from guest_results where account_id = $1
          union all
          select * from guest_results where $1 = 0 and account_id is null and player = $2) r
    where game = lower($3) and dump is not null
      and (started_at = to_timestamp($4::bigint) or ended_at = to_timestamp($5::bigint)))",
           {account ? account->id : 0, name.player, name.game, name.started_at, name.ended_at})
      .front()
      .number("id");
}

std::int64_t game_begun_at(Connection& database, const Account& account, std::int64_t time) {
  return database
      .run(R"(select max(id) as id from games
              where account_id = $1 and ended_at is not null and not details ? 'guest'
                and floor(extract(epoch from started_at)) = $2::bigint)",
           {account.id, time})
      .front()
      .number("id");
}

std::int64_t revision_of_feeds(Connection& database) {
  return database
      .run(R"(select (select count(*) from former_names where is_hidden)
                     + (select count(*) from erased_accounts)
                     + (select coalesce(sum(width), 0) from feed_breaks)::bigint as revision)")
      .front()
      .number("revision");
}

}  // namespace gloam::sql

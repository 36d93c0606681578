#include "sql/store/games/lanterns.hpp"

#include <fmt/format.h>

#include "game/protocol/wire/fields.hpp"
#include "sql/store/accounts/social.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::sql {
namespace {

void write_to_owner(Connection& database, const Row& window) {
  constexpr int most_letters = 100;
  const Account owner{.id = window.number("account_id"), .name = window.text("player")};
  const Account carrier{.id = window.number("carrier_id")};
  const std::string letter = fmt::format(
      "I found your lantern at depth {}, where you fell in game {}, and carried it home. A window "
      "of Lastlight is lit in your name.",
      window.number("depth"), window.number("game_id"));
  if (!has_blocked(database, owner, carrier) &&
      add_letter(database, carrier, owner, letter, most_letters)) {
    send_notice(database, {Notice::Kind::message, owner.name,
                           "Somebody has carried your lantern home. You have mail."});
  }
}

}  // namespace

// Against second accounts, the draw leaves out new accounts and whoever has logged in from the
// finder's network, and the finder gets one lantern of any one player in thirty days.
protocol::Log lanterns_for(Connection& database, const Account& finder,
                           const std::string& version) {
  protocol::Log events;
  for (const Row& row : database.run(R"(
    with networks as (
      select set_masklen(address::inet, case family(address::inet) when 4 then 32 else 64 end) as net
      from logins where account_id = $1
    ), excluded as (
      select l.account_id
      from games mine, unnest(string_to_array(mine.details ->> 'lanterns_taken', ',')) as taken
      join lanterns l on l.game_id = case when taken ~ '^[0-9]{1,18}$' then taken::bigint end
      where mine.account_id = $1 and mine.ranked and mine.ended_at > now() - interval '30 days'
      union select other_id from shuns where account_id = $1
      union select $1::bigint
    ), recent as (
      select * from public_lanterns
      where carried_by is null and version = $2 and ended_at > now() - interval '90 days'
      order by game_id desc limit 500
    ), one_each as (
      select distinct on (account_id) * from recent l
      where account_id not in (table excluded)
        and (select created_at from accounts where id = l.account_id) < ended_at - interval '7 days'
        and not exists (select from shuns s
                        where (s.account_id, s.other_id) = (l.account_id, $1) and is_block)
        and not exists (select from logins, networks
                        where logins.account_id = l.account_id and address::inet <<= net)
      order by account_id, random()
    )
    select game_id, player, depth, last_words, details ->> 'cause' as cause,
           details ->> 'keepsake' as keepsake
    from (select distinct on (depth) * from one_each order by depth, random()) as one_a_depth
    order by random() limit 3)",
                                     {finder.id, version})) {
    const protocol::Fields fields{{"game", row.text("game_id")},
                                  {"player", row.text("player")},
                                  {"depth", row.text("depth")},
                                  {"cause", row.text("cause").substr(0, 80)},
                                  {"keepsake", row.text("keepsake").substr(0, 200)},
                                  {"last_words", row.text("last_words")}};
    events.push_back({.kind = protocol::EventKind::lantern, .data = fields.encode()});
  }
  return events;
}

// A tournament's seed may be shared, and where somebody fell in it may be a secret.
bool leaves_lantern(const GameSummary& game) {
  return game.has_ended() && game.ranked && game.tournament().empty() && game.facts.has("keepsake");
}

void settle_lanterns(Connection& database, std::int64_t game_id) {
  const GameSummary game = find_game(database, game_id).value();
  if (leaves_lantern(game)) {
    database.run(R"(
      insert into lanterns (game_id, account_id) select id, account_id from games where id = $1
      on conflict do nothing)",
                 {game_id});
  }
  if (!game.ranked || !game.facts.has("lanterns_home")) {
    return;
  }
  for (const Row& window : database.run(R"(
    update lanterns l set carried_by = carrier.id, lit_at = now()
    from games carrier, public_lanterns p
    where carrier.id = $1 and p.game_id = l.game_id and l.carried_by is null
      and l.game_id::text = any (string_to_array(carrier.details ->> 'lanterns_home', ','))
    returning l.game_id, l.account_id, p.player, p.depth, carrier.account_id as carrier_id)",
                                        {game_id})) {
    write_to_owner(database, window);
  }
}

// The words may come before the verdict.
bool set_last_words(Connection& database, const Account& account, std::int64_t game_id,
                    const std::string& words) {
  const auto game = find_game(database, game_id);
  return game && leaves_lantern(*game) &&
         !database
              .run(R"(
    insert into lanterns as l (game_id, account_id, last_words)
    select id, account_id, $3 from games where id = $1 and account_id = $2
    on conflict (game_id) do update set last_words = $3
    where l.last_words = '' and l.carried_by is null
    returning true)",
                   {game_id, account.id, words})
              .empty();
}

bool awaits_last_words(Connection& database, const GameSummary& game) {
  return leaves_lantern(game) && !game.refuses_watchers && !game.by_bot &&
         database
             .run(
                 "select from lanterns where game_id = $1 and (last_words <> '' or lit_at is not "
                 "null)",
                 {game.id})
             .empty();
}

std::vector<LitWindow> lit_windows(Connection& database, std::int64_t account_id, int most) {
  const Rows rows = database.run(
      R"(
    select * from (select distinct on (case when $1::bigint = 0 then account_id else game_id end) *
                   from lit_windows where $1::bigint in (0, account_id)
                   order by case when $1::bigint = 0 then account_id else game_id end, lit_at desc) latest
    order by lit_at desc limit $2)",
      {account_id, most});
  std::vector<LitWindow> windows;
  windows.reserve(rows.size());
  for (const Row& row : rows) {
    windows.push_back({row.number("game_id"), row.text("player"), row.number("depth"),
                       row.text("last_words"), row.text("carrier"), row.number("carried_by")});
  }
  return windows;
}

}  // namespace gloam::sql

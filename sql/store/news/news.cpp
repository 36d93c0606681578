#include "sql/store/news/news.hpp"

#include <fmt/format.h>

#include "game/protocol/ledger/entry_text.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::sql {
namespace {

constexpr std::int64_t number_of_result = -1;
constexpr std::size_t most_news_bytes = 300;

// A player who sets out to be in the news gets twenty items an hour.
void add_news(Connection& database, const NewsItem& item, std::int64_t number) {
  const std::string subject =
      item.game_id == 0 ? item.tournament : fmt::format("{}/{}", item.game_id, item.player);
  database.run(
      R"(
    with turn as (
      select set_config('idle_in_transaction_session_timeout', '2s', true),
             pg_advisory_xact_lock(hashtext('gloam news')),
             (select account_id from games where id = $1) as account_id
    ), added as (
      insert into news_items (account_id, game_id, number, tournament, text)
      select account_id, nullif($1, 0), $2, $3, $4 from turn
      where (select count(*) from news_items n
             where n.account_id = turn.account_id and at > now() - interval '1 hour') < 20
      on conflict do nothing returning text
    )
    select pg_notify('gloam_nodes', $5 || ' ' || text) from added)",
      {item.game_id, number, item.tournament, protocol::entry_line(item.text, most_news_bytes),
       static_cast<char>(Notice::Kind::news) + subject});
}

// An item belongs to one account, and goes with it, so it names no other.
std::string who_played(const Row& row) {
  return row.text("name") + (row.flag("is_party") ? "'s party" : "");
}

}  // namespace

NewsItem NewsItem::from(const Notice& notice) {
  const std::size_t slash = notice.subject.find('/');
  if (slash == std::string::npos) {
    return {.tournament = notice.subject, .text = notice.text};
  }
  return {.game_id = protocol::parse_integer(notice.subject.substr(0, slash)).value_or(0),
          .player = notice.subject.substr(slash + 1),
          .text = notice.text};
}

void announce_result(Connection& database, std::int64_t game_id) {
  for (const Row& row : database.run(R"(
         select a.name, score, turns, details ->> 'outcome' = 'won' as is_win,
                                exists (select from seats where game_id = g.id) as is_party,
                left(details ->> 'cause', 120) as cause,

                case when details ? 'guest' then version else mode end as title
         from games g join accounts a on a.id = g.account_id
         where g.id = $1 and ranked and verdict = 'verified' and not withheld(g)
                      and not is_bot and not refuses_watchers and ended_at > now() - interval '1 day'
           and not exists (select from private_parties where game_id = g.id)

           and (details ->> 'outcome' = 'won'
                or (details ->> 'outcome' = 'died' and (depth >= 10 or turns >= 5000))))",
                                     {game_id})) {
    const std::string cause = row.text("cause");
    add_news(database,
             {.game_id = game_id,
              .player = row.text("name"),
              .text = fmt::format("{} {} a game of {}, with {} points in {} turns{}.",
                                  who_played(row), row.flag("is_win") ? "won" : "died in",
                                  row.text("title"), row.number("score"), row.number("turns"),
                                  cause.empty() ? "" : ": " + cause)},
             number_of_result);
  }
}

void announce_milestones(Connection& database, const std::vector<std::int64_t>& game_ids) {
  for (const Row& row : database.run(R"(
         select m.game_id, m.number, m.text, a.name, coalesce(p.status ->> 'title', mode) as title,
                exists (select from seats where game_id = g.id) as is_party
         from milestones m join games g on g.id = m.game_id join accounts a on a.id = g.account_id
         join game_progress p on p.game_id = g.id
         where m.game_id = any ($1) and reached_at > now() - interval '1 minute'
           and kind in ('unique', 'uniq', 'ember', 'demon', 'achievement', 'rune', 'orb')
           and ranked and not withheld(g) and not is_bot and not refuses_watchers
           and not exists (select from private_parties where game_id = g.id)
           and not exists (select from news_items n where (n.game_id, n.number) = (m.game_id, m.number))
         order by m.game_id, m.number)",
                                     {Array(game_ids)})) {
    add_news(database,
             {.game_id = row.number("game_id"),
              .player = row.text("name"),
              .text = fmt::format("{} {}, in a game of {}.", who_played(row), row.text("text"),
                                  row.text("title"))},
             row.number("number"));
  }
}

void announce_tournament(Connection& database, const std::string& name, const std::string& text) {
  add_news(database, {.tournament = name, .text = text}, number_of_result);
}

// Nothing is written while the holder stays the same.
bool hold_delivery(Connection& database, const NewsDelivery& delivery) {
  const Rows holder = database.run(
      "select node_id from news_deliveries where endpoint = $1 and node_id in (table live_nodes)",
      {delivery.endpoint});
  if (!holder.empty()) {
    return holder.front().number("node_id") == delivery.node_id;
  }
  return !database
              .run(R"(
    insert into news_deliveries as d (endpoint, last_id, node_id)
    select $1, (select coalesce(max(id), 0) from news_items), id from live_nodes where id = $2
    on conflict (endpoint) do update set node_id = $2
    where not exists (select from live_nodes where id = d.node_id)
    returning true)",
                   {delivery.endpoint, delivery.node_id})
              .empty();
}

// A player may have gone private since.
std::optional<NewsItem> next_to_deliver(Connection& database, const NewsDelivery& delivery) {
  const Rows rows = database.run(R"(
    select n.id, game_id, a.name, tournament, text
    from news_deliveries d, news_items n left join accounts a on a.id = n.account_id
    where (endpoint, node_id) = ($1, $2) and not_before <= now() and n.id > last_id
      and at > now() - interval '1 day' and a.refuses_watchers is not true
      and not exists (select from private_parties where game_id = n.game_id)

    order by n.id limit 1)",
                                 {delivery.endpoint, delivery.node_id});
  if (rows.empty()) {
    return std::nullopt;
  }
  const Row& row = rows.front();
  return NewsItem{row.number("id"), row.number("game_id"), row.text("name"), row.text("tournament"),
                  row.text("text")};
}

void note_delivery(Connection& database, const NewsDelivery& delivery, std::int64_t last_id,
                   std::chrono::milliseconds pause) {
  database.run(R"(
    update news_deliveries
    set last_id = greatest(last_id, $2), not_before = now() + $3 * interval '1 millisecond'
    where endpoint = $1)",
               {delivery.endpoint, last_id, pause.count()});
}

void release_delivery(Connection& database, const NewsDelivery& delivery) {
  database.run("update news_deliveries set node_id = 0 where (endpoint, node_id) = ($1, $2)",
               {delivery.endpoint, delivery.node_id});
}

}  // namespace gloam::sql

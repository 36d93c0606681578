#include "sql/store/backups/rewinding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "game/protocol/ledger/restore_entry.hpp"
#include "sql/connection/bulk.hpp"
#include "sql/store/backups/feed_breaks.hpp"
#include "sql/store/backups/newer_accounts.hpp"
#include "sql/store/games/ledger_games.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/ledger/interventions.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::sql {
namespace {

// The count grows with time, so a second restore of a backup also skips the first one's ids.
std::int64_t numbers_to_skip(Connection& database, std::int64_t backup_made_at) {
  constexpr std::int64_t margin = 1000;
  const std::int64_t now =
      database.run("select floor(extract(epoch from now()))::bigint as now").front().number("now");
  return margin + std::max<std::int64_t>(now - backup_made_at, 0);
}

// Only bigint sequences skip, since the narrower ones' numbers never leave the database.
void skip_ids(Connection& database, std::int64_t count, const Sequences& replaced) {
  for (const auto& [name, last_value] : stored_sequences(database)) {
    const auto later = replaced.find(name);
    database.run(R"(select setval(seqrelid, $2) from pg_sequence
                    where seqrelid = $1::regclass and seqtypid = 'bigint'::regtype)",
                 {name, std::max(last_value + count, later == replaced.end() ? 0 : later->second)});
  }
}

void forget_nodes(Connection& database, std::int64_t skipped_tokens) {
  // No node has the number 0, so a game that was being played is examined as a stranded one.
  database.run(R"(update leases set token = token + $1,
                                    node_id = case when node_id is not null then 0 end)",
               {skipped_tokens});
  // With no backup on record, the server makes one at once.
  database.run_script(R"(
    delete from nodes;
    update seats set node_id = null where node_id is not null;
    delete from party_invitations;
    delete from node_reports;
    update guest_sittings set ended_at = now() where ended_at is null;
    delete from guest_screens;
    delete from moves;
    delete from timelines;
    delete from kept_notices;
    delete from backups)");
}

// A game is known to be intact only if the replaced database had it just as it is now.
std::vector<std::int64_t> mark_rewound_games(Connection& database) {
  Bulk(database).run(fmt::format(R"(
    create temporary table rewound as
    select id from ({}) g
    where not exists (select from replaced where source = 'games' and data = g.data);
    update games set restored = true where id in (table rewound))",
                                 unfinished_games_query));
  std::vector<std::int64_t> ids =
      numbers_in(database.run("select id from rewound order by id"), "id");
  database.run_script("drop table rewound");
  return ids;
}

void unrank_rewound_games(Connection& database, const std::vector<std::int64_t>& ids) {
  for (const Row& row : database.run(R"(
         with unranked as (update games set ranked = false, retired = false
                           where id = any ($1::bigint[]) and (ranked or retired) returning id)
         select id from unranked order by id)",
                                     {Array(ids)})) {
    enter_unranking(database, row.number("id"));
  }
}

// A game that the restore lost has shown its player the dungeon. A lost close has shown the seed.
std::vector<std::string> close_exposed_tournaments(Connection& database) {
  std::vector<std::string> names;
  for (const Row& row : database.run(R"(
         update tournaments t set stopped_at = now()
         where shares_seed and stopped_at is null and coalesce(
           (select (data -> 'has_stopped')::boolean
                   or (data -> 'games')::bigint <> (select count(*) from games where tournament_id = t.id)
            from replaced where source = 'tournaments' and data ->> 'name' = t.name),
           starts_at <= now())
         returning name)")) {
    names.push_back(row.text("name"));
    record_standing_bans(database, names.back());
    append_entry(database, "close", {{"tournament", names.back()}, {"actor", "(restore)"}});
  }
  return names;
}

std::int64_t enter_rewound_saves(Connection& database) {
  const Rows rows = database.run(R"(
    select account_id, name, game from guest_folders join accounts a on a.id = account_id
    where not exists (select from replaced where source = 'saves' and data = jsonb_build_array(
                        account_id, game, encode(sha256(archive), 'hex')))
    order by 1, 3)");
  for (const Row& row : rows) {
    const auto archive = guest_folder_of(database, row.number("account_id"), row.text("game"));
    record_intervention(database, "save",
                        {{"player", row.text("name")},
                         {"guest", row.text("game")},
                         {"actor", "(restore)"},
                         {"action", "restore"},
                         {"after", protocol::to_hex(protocol::digest(archive.value_or("")))}},
                        LedgerPolicy::always);
  }
  return std::ssize(rows);
}

std::vector<protocol::LedgerEntry> lost_rulings(Connection& database) {
  std::vector<protocol::LedgerEntry> lost;
  for (const Row& row : database.run(R"(
         select data ->> 'kind' as kind, data -> 'fields' as fields from replaced
         where source = 'rulings'
           and data ->> 'signature' not in (select encode(signature, 'hex') from ledger
                                            where kind in ('disqualify', 'requalify', 'strike', 'unstrike', 'clan_name'))
         order by data -> 'index')")) {
    lost.push_back({.kind = row.text("kind"), .fields = from_json(row.text("fields"))});
  }
  return lost;
}

/// The secret that signs from now on, if it is not the backup's.
std::optional<protocol::Bytes32> next_signing_secret(Connection& database,
                                                     bool has_newer_accounts) {
  const std::string newer = has_newer_accounts ? newer_signing_secret(database) : "";
  if (newer.size() != sizeof(protocol::Bytes32)) {
    return protocol::random_bytes32();
  }
  return newer == stored_secret(database, "signing") ? std::nullopt
                                                     : std::optional(protocol::to_bytes32(newer));
}

std::string enter_restore(Connection& database, const RestoreFacts& facts,
                          const RestoreOutcome& rewinding, std::int64_t replaced_entries,
                          std::span<const std::int64_t> games) {
  const std::int64_t entries =
      database.run("select max(index) as last from ledger").front().number("last");
  const Ledger head = ledger_after(database, entries - 1, 1);
  protocol::Fields fields{{"backup_head", head.empty() ? "" : protocol::receipt_for(head.front())}};
  fields.set("backup_made_at", facts.backup_made_at);
  fields.set("accounts_as_of",
             rewinding.accounts_as_of ? std::to_string(*rewinding.accounts_as_of) : "");
  if (rewinding.is_move) {
    fields.set("move", "1");
  }
  if (facts.is_failover) {
    fields.set("failover", "1");
  }
  if (replaced_entries > 0) {
    fields.set("replaced_entries", replaced_entries);
  }
  std::string receipt;
  do {
    const auto part = games.first(std::min(games.size(), protocol::most_games_in_restore_entry));
    games = games.subspan(part.size());
    fields.set("games", protocol::restored_games_text(part));
    receipt = protocol::receipt_for(append_entry(database, "restore", fields));
  } while (!games.empty());
  return receipt;
}

void mark_what_was_rewound(Connection& database, const RestoreFacts& facts,
                           std::int64_t replaced_entries, RestoreOutcome& rewinding) {
  const std::vector<std::int64_t> games = mark_rewound_games(database);
  rewinding.rewound_games = std::ssize(games);
  rewinding.receipt = enter_restore(database, facts, rewinding, replaced_entries, games);
  unrank_rewound_games(database, games);
  rewinding.closed_tournaments = close_exposed_tournaments(database);
  rewinding.rewound_saves = enter_rewound_saves(database);
}

}  // namespace

RestoreOutcome record_restore(Connection& database, const RestoreFacts& facts,
                              const ReplacedState& replaced) {
  const std::int64_t made_at = facts.backup_made_at;
  const std::int64_t skipped = numbers_to_skip(database, made_at);
  skip_ids(database, skipped, replaced.sequences);
  forget_nodes(database, skipped);
  RestoreOutcome rewinding{
      .is_move = facts.is_move,
      .intact_games = database.run("select count(*) from games where ended_at is null")
                          .front()
                          .number("count")};
  if (facts.is_move) {
    rewinding.receipt = enter_restore(database, facts, rewinding, 0, {});
    return rewinding;
  }

  const auto lost_since = start_of_lost_account_changes(database);
  const bool has_newer_accounts = replaced.is_available && facts.keeps_newer_accounts &&
                                  lost_since.value_or(made_at) >= made_at;
  if (has_newer_accounts) {
    keep_newer_accounts(database);
    rewinding.lost_rulings = lost_rulings(database);
  } else {
    database.run_script("delete from recovery_codes; update recovery_emails set code_hash = ''");
  }
  // What was announced after the backup is gone, and the rest has been sent already.
  database.run_script("delete from news_items; delete from news_deliveries");
  // A browser may have been forgotten since.
  database.run_script("delete from browser_logins");
  rewinding.accounts_as_of = has_newer_accounts ? lost_since : made_at;
  if (replaced.is_available) {
    break_feeds_that_grew(database);
  } else {
    break_all_feeds(database, made_at);
  }

  mark_what_was_rewound(database, facts, replaced.ledger_entries, rewinding);
  rewinding.intact_games -= rewinding.rewound_games;
  if (const auto secret = next_signing_secret(database, has_newer_accounts)) {
    hand_over_signing(database, *secret);
  }
  return rewinding;
}

RestoreOutcome record_failover(Connection& database, std::int64_t complete_until) {
  const std::int64_t skipped = numbers_to_skip(database, complete_until);
  skip_ids(database, skipped, {});
  // A token that the lost commits gave out must not be given out again.
  database.run("update leases set token = token + $1", {skipped});
  break_all_feeds(database, complete_until);
  note_no_replaced_state(database);
  RestoreOutcome rewinding{.accounts_as_of = complete_until};
  mark_what_was_rewound(database, {.backup_made_at = complete_until, .is_failover = true}, 0,
                        rewinding);
  return rewinding;
}

bool was_unranked_by_restore(Connection& database, std::int64_t game_id) {
  return !database.run("select from ledger where game_id = $1 and kind = 'unrank'", {game_id})
              .empty();
}

std::vector<std::int64_t> games_not_marked_restored(Connection& database,
                                                    const std::vector<std::int64_t>& ids) {
  return numbers_in(
      database.run("select id from games where id = any ($1) and not restored order by id",
                   {Array(ids)}),
      "id");
}

}  // namespace gloam::sql

#include "daemon/tournaments/audit/make_bundle.hpp"

#include <fmt/core.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/audit/bundle/contents.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/ledger/server_keys.hpp"
#include "sql/store/tournaments/bundles.hpp"
#include "sql/store/tournaments/tournaments.hpp"

namespace gloam::daemon {
namespace {

void require_bundle_room(std::size_t bytes, std::size_t games = 0) {
  if (bytes > most_bundle_bytes || games > most_bundle_games) {
    throw Refusal(
        fmt::format("the tournament is too large for a bundle, which holds {} games and 1 GiB",
                    most_bundle_games));
  }
}

std::string ledger_lines(sql::Connection& database, std::int64_t first, std::int64_t last) {
  constexpr std::int64_t page_length = 1000;
  std::string lines;
  for (std::int64_t after = first - 1; after < last; after += page_length) {
    const auto count = static_cast<int>(std::min(page_length, last - after));
    for (const protocol::LedgerEntry& entry : sql::ledger_after(database, after, count)) {
      lines += protocol::entry_as_json(entry);
      lines += '\n';
    }
    require_bundle_room(lines.size());
  }
  return lines;
}

std::string keys_leading_to(sql::Connection& database, std::int64_t after,
                            const protocol::Bytes32& key) {
  std::string lines;
  for (const protocol::LedgerEntry& entry : sql::key_entries_after(database, after)) {
    if (entry.signature.public_key == key) {
      break;  // The key was replaced while the bundle was being made.
    }
    lines += protocol::entry_as_json(entry);
    lines += '\n';
  }
  return lines;
}

void add_replay_files(sql::Connection& database, const sql::Ledger& entries,
                      const protocol::SigningKey& key, Bundle& bundle) {
  std::vector<std::int64_t> ids;
  for (const protocol::LedgerEntry& entry : entries) {
    if (entry.kind == "start") {
      ids.push_back(entry.fields.number("game"));
    }
  }
  std::size_t bytes = bundle.ledger.size();
  require_bundle_room(bytes, ids.size());
  for (const sql::GameSummary& game : sql::find_games(database, ids)) {
    if (!game.has_ended() || game.is_withheld) {
      throw Refusal(fmt::format("game {} is still secret, so there is no bundle yet", game.id));
    }
    bundle.games[game.id] =
        protocol::encode_replay(sql::secret_replay_with_proofs(database, game), key);
    bytes += bundle.games[game.id].size();
    require_bundle_room(bytes);
  }
}

}  // namespace

std::string make_bundle(sql::Connection& database, const std::string& tournament) {
  const auto row = sql::find_tournament(database, tournament);
  if (!row) {
    throw Refusal("there is no tournament " + in_quotes(tournament));
  }
  sql::Ledger entries =
      row->phase == "closed" ? sql::tournament_entries(database, row->name) : sql::Ledger();
  while (!entries.empty() && entries.back().kind != "standings") {
    entries.pop_back();
  }
  if (entries.empty()) {
    throw Refusal(row->name + " has no bundle until it has closed and its standings are final");
  }
  const protocol::LedgerEntry& first = entries.front();
  const protocol::LedgerEntry& last = entries.back();
  const protocol::SigningKey key = sql::signing_key(database);
  Bundle bundle{.tournament = row->name,
                .rules_text = row->rules_text,
                .ledger = ledger_lines(database, first.index, last.index),
                .later_keys = keys_leading_to(database, last.index, key.public_key()),
                .standings = sql::stored_standings(database, *row),
                .seal = key.sign(sealed_statement(row->name, first.hash(), last.hash()))};
  add_replay_files(database, entries, key, bundle);
  for (const std::string& ruleset : parse_rules(row->rules_text, first.time).rulesets) {
    for (const sql::EngineEntry& engine :
         sql::tournament_engines(database, row->name, ruleset, most_bundle_engines)) {
      if (!bundle.engines.contains(engine.binary_hash) &&
          bundle.engines.size() < most_bundle_engines) {
        bundle.engines[engine.binary_hash] = {engine.architecture, engine.source_commit,
                                              sql::engine_program(database, engine)};
      }
    }
  }
  std::string file = encode_bundle(bundle, last.time);
  require_bundle_room(file.size());
  return file;
}

std::string bundle_file_name(const std::string& tournament) {
  return tournament + ".gloam-audit.tar";
}

}  // namespace gloam::daemon

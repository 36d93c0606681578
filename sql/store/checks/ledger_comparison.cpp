#include "sql/store/checks/ledger_comparison.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "game/protocol/ledger/game_entries.hpp"
#include "game/protocol/ledger/restore_entry.hpp"
#include "sql/store/backups/rewinding.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/key_log.hpp"
#include "sql/store/games/ledger_games.hpp"
#include "sql/store/games/strikes.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/ledger/log_commitments.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::sql {
namespace {

/// Returns the name of the first stored field that differs in the entry, or an empty string.
std::string field_that_differs(const protocol::Fields& stored, const protocol::LedgerEntry& entry) {
  // These are compared first, because a hash would differ too and would explain less.
  for (const char* name : {"player", "score", "outcome", "turns"}) {
    if (stored.text(name) != entry.fields.text(name)) {
      return name;
    }
  }
  for (const auto& [name, value] : stored) {
    if (entry.fields.text(name) != value) {
      return name;
    }
  }
  return "";
}

std::string objection_to_stored_ending(Connection& database, const GameSummary& game,
                                       const Ledger& entries) {
  const auto result = std::ranges::find(entries, "result", &protocol::LedgerEntry::kind);
  if (result == entries.end()) {
    return game.has_ended() ? "has ended, but the ledger has no result for it" : "";
  }
  if (!game.has_ended()) {
    return fmt::format("was hidden: it has a result in entry {}, but is stored as unfinished",
                       result->index);
  }
  const protocol::Replay replay = secret_replay(database, game);
  const std::string field = field_that_differs(
      protocol::result_entry_fields(game.id, replay.setup.player, replay.result, replay.log),
      *result);
  if (!field.empty()) {
    return fmt::format("was rewritten: its {} is not as in entry {}", field, result->index);
  }
  const bool stands_rejected = verdict_in(entries) == "rejected";
  if (stands_rejected != (game.verdict == "rejected")) {
    return stands_rejected ? "was rejected, and the ledger has no reversal"
                           : "was hidden: it is stored as rejected, and the ledger does not say so";
  }
  if (game.verdict == (should_be_struck(database, game.id) ? "verified" : "struck")) {
    return game.verdict == "struck"
               ? "was hidden: it is stored as struck, and the ledger does not say so"
               : "is stored as verified, though the ledger strikes it";
  }
  return "";
}

std::string objection_to_stored_log(Connection& database, const GameSummary& game,
                                    const protocol::Setup& setup) {
  const protocol::Log log = game.has_ended()
                                ? secret_replay(database, game).log
                                : protocol::decode_events(read_unfinished_log(database, game.id));
  const std::string objection =
      protocol::objection_to_history(setup, log, log_proofs_of(database, setup).value());
  return objection.empty() ? "" : "was tampered with: " + objection;
}

bool is_stored_as_retired(Connection& database, const GameSummary& game) {
  return database.run("select retired from games where id = $1", {game.id}).at(0).flag("retired");
}

/// `retired` holds the rulesets that are retired according to the ledger.
std::string objection_to_stored_game(Connection& database, const protocol::LedgerEntry& start,
                                     const std::set<std::string>& retired) {
  const auto game = find_game(database, start.fields.number("game"));
  if (!game) {
    return "was hidden: it is not in the database";
  }
  const Ledger entries = game_entries(database, game->id);
  const bool is_voided = std::ranges::any_of(entries, [](const protocol::LedgerEntry& entry) {
    return entry.kind == "void" || entry.kind == "unrank";
  });
  const bool is_retired = is_stored_as_retired(database, *game);
  if ((game->ranked || is_retired) == is_voided) {
    return is_voided ? "has a voided key or was rewound, but is stored as ranked"
                     : "was hidden: it is stored as unranked, with no voided key";
  }
  if (!is_voided && is_retired != retired.contains(game->ruleset)) {
    return is_retired ? "was hidden: it is stored as retired, and the ledger does not say so"
                      : "is stored as ranked, though the ledger retires its ruleset";
  }
  try {
    const protocol::Setup setup = secret_setup(database, *game);
    const std::string field = field_that_differs(protocol::start_entry_fields(setup), start);
    if (!field.empty() || game->commitments != protocol::commit_to(setup)) {
      return fmt::format("was rewritten: its {} is not as at its start",
                         field.empty() ? "commitment" : field);
    }
    const std::string objection = objection_to_stored_ending(database, *game, entries);
    return objection.empty() ? objection_to_stored_log(database, *game, setup) : objection;
  } catch (const protocol::FormatError& error) {
    return fmt::format("cannot be read: {}", error.what());
  }
}

std::set<std::string> rulesets_retired_in_ledger(Connection& database) {
  std::set<std::string> retired;
  for (const Row& row : database.run(R"(
         select kind, fields ->> 'ruleset' as ruleset from ledger
         where kind in ('retire', 'reinstate') order by index)")) {
    if (row.text("kind") == "retire") {
      retired.insert(row.text("ruleset"));
    } else {
      retired.erase(row.text("ruleset"));
    }
  }
  return retired;
}

// Games from before the ledger have lower ids than any in it.
std::vector<std::int64_t> ranked_games_with_no_start(Connection& database) {
  return numbers_in(database.run(R"(
    select id from games g
    where ranked and id > (select min(game_id) from ledger)
      and not exists (select from ledger where game_id = g.id and kind = 'start')
    order by id limit $1)",
                                 {protocol::LedgerReport::most_faults}),
                    "id");
}

}  // namespace

protocol::LedgerReport check_stored_ledger(Connection& database, std::string key,
                                           const std::set<std::string>& receipts) {
  constexpr int page_length = 200;
  const Transaction snapshot(database);
  database.run("set transaction isolation level repeatable read");
  const std::string own_key = protocol::fingerprint(signing_key(database).public_key());
  if (key == own_key) {
    key.clear();  // The key's secret is here, so it need not have signed anything.
  }
  protocol::LedgerCheck check(key, receipts);
  protocol::LedgerReport compared;
  const std::set<std::string> retired = rulesets_retired_in_ledger(database);
  for (Ledger page = ledger_after(database, 0, page_length); !page.empty();
       page = ledger_after(database, page.back().index, page_length)) {
    for (const protocol::LedgerEntry& entry : page) {
      check.add(entry);
      if (entry.kind == "restore") {
        for (const std::int64_t id :
             games_not_marked_restored(database, protocol::restored_games(entry))) {
          compared.add_fault(entry.index,
                             fmt::format("game {} was restored, but is not marked so", id));
        }
      }
      const std::string objection =
          entry.kind == "start" ? objection_to_stored_game(database, entry, retired) : "";
      if (!objection.empty()) {
        compared.add_fault(entry.index,
                           fmt::format("game {} {}", entry.fields.number("game"), objection));
      }
    }
  }
  protocol::LedgerReport report = check.report();
  for (const protocol::LedgerFault& fault : compared.faults) {
    report.add_fault(fault.index, fault.cause);
  }
  report.fault_count += compared.fault_count - std::ssize(compared.faults);
  for (const std::int64_t id : ranked_games_with_no_start(database)) {
    report.add_fault(0, fmt::format("game {} is ranked, but the ledger has no start for it", id));
  }
  if (!report.keys.empty() && report.keys.back() != own_key) {
    report.add_fault(
        0, fmt::format("the ledger has not been handed over to the server's key, {}", own_key));
  }
  return report;
}

}  // namespace gloam::sql
